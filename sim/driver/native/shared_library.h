#pragma once

#include "levelsim/c/driver.h"
#include "sim/driver/foreign_driver.h"

namespace levelsim::foreign {

// Reads a library's declaration without loading it into the calling process. Throws InputError.
ForeignDriver load_shared_library(const std::string& path);

// Takes the declaration of a driver that is linked into the calling program. Throws InputError.
ForeignDriver link_c_driver(const levelsim_driver& stated);

}  // namespace levelsim::foreign
