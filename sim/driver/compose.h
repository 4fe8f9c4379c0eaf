#pragma once

#include "sim/driver/driver_host.h"
#include "sim/driver/foreign_driver.h"

namespace levelsim::foreign {

// Joins a checked driver with the systems of core that its scope leaves out. The host must outlive the
// result.
std::unique_ptr<Driver> compose_with_core(std::unique_ptr<Driver> driver, DriverScope scope,
                                          const DriverHost& host);

}  // namespace levelsim::foreign
