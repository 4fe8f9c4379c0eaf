#pragma once

#include "levelsim/c/driver.h"
#include "sim/driver/desk.h"

namespace levelsim::foreign {

// Makes an instance of a driver that uses the C interface. This call and the ticks may throw Failure.
std::unique_ptr<Driver> make_c_driver(const levelsim_driver& driver, Desk& desk);

}  // namespace levelsim::foreign
