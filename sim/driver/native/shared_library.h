#pragma once

#include "levelsim/c/driver.h"
#include "sim/driver/foreign_driver.h"

namespace levelsim::foreign {

// The library is never loaded into the calling process. Throws InputError.
ForeignDriver load_shared_library(const std::string& path);

// The same for a driver that is linked into the calling program.
ForeignDriver link_c_driver(const levelsim_driver& stated);

}  // namespace levelsim::foreign
