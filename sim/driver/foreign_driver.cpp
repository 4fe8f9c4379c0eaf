#include "sim/driver/foreign_driver.h"

#include <filesystem>

#include "sim/base/input_error.h"
#include "sim/driver/lua/lua_driver.h"
#include "sim/driver/native/shared_library.h"
#include "sim/script/scenario_file.h"

namespace levelsim {

std::shared_ptr<const ForeignDriver> load_driver(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored))
    throw InputError({path}, "there is no such file; a driver is a shared library or a Lua file");
  return std::make_shared<const ForeignDriver>(is_lua_file(path) ? foreign::load_lua_driver(path)
                                                                 : foreign::load_shared_library(path));
}

}  // namespace levelsim
