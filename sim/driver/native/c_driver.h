#pragma once

#include "levelsim/c/driver.h"
#include "sim/driver/driver_host.h"

namespace levelsim::foreign {

// Makes an instance of a driver that uses the C interface. This call and the ticks may throw Failure.
std::unique_ptr<Driver> make_c_driver(const levelsim_driver& driver, DriverHost& host);

}  // namespace levelsim::foreign
