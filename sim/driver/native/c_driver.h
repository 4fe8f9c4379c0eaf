#pragma once

#include "levelsim/c/driver.h"
#include "sim/driver/desk.h"

namespace levelsim::foreign {

// An instance of a driver that is written against the C interface. It and its ticks throw Failure.
std::unique_ptr<Driver> make_c_driver(const levelsim_driver& driver, Desk& desk);

}  // namespace levelsim::foreign
