#include "sim/driver/native/shared_library.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstring>
#include <filesystem>

#include "sim/base/input_error.h"
#include "sim/driver/native/c_driver.h"
#include "sim/driver/native/driver_process.h"

namespace levelsim::foreign {
namespace {

[[noreturn]] void refuse_library(const std::string& cause) {
  throw Failure(FindingKind::driver_crash, "load", cause, "Do not rebuild a driver while it is being run.");
}

// The version is checked first, since a newer driver's struct may have another layout.
const levelsim_driver& vetted(const levelsim_driver& driver) {
  if (driver.version < 1 || driver.version > LEVELSIM_C_VERSION) {
    refuse_library(fmt::format(
        "it was built for version {} of the interface, and the newest that this levelsim knows is {}",
        driver.version, LEVELSIM_C_VERSION));
  }
  if (driver.scope >= count_of<DriverScope>)
    refuse_library(fmt::format("its scope, {}, is no LEVELSIM_SCOPE_ constant", driver.scope));
  if (driver.create == nullptr || driver.tick == nullptr) refuse_library("its `create` or `tick` is null");
  if (driver.patience_ns < 0 || Duration(driver.patience_ns) > ForeignDriver::longest_patience)
    refuse_library("its patience_ns is not from 0 to a day");
  if (driver.call_limit_ns < 0 || Duration(driver.call_limit_ns) > ForeignDriver::longest_call_limit)
    refuse_library("its call_limit_ns is not from 0 to an hour");
  return driver;
}

// Each instance loads the library itself. Loaded once before the fork, it would lose the threads that its
// constructors start, and a global seeded from the clock would be the same in a run and its rerun.
const levelsim_driver& open_library(const std::string& path) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) refuse_library(fmt::format("cannot load it as a shared library: {}", dlerror()));
  const auto entry = reinterpret_cast<decltype(&levelsim_get_driver)>(dlsym(library, "levelsim_get_driver"));
  if (entry == nullptr)
    refuse_library(
        "it does not export levelsim_get_driver; include levelsim/c/driver.h where that is defined");
  const levelsim_driver* driver = entry();
  if (driver == nullptr) refuse_library("levelsim_get_driver returned null");
  return vetted(*driver);
}

// Loads the library in a child process. The result's function pointers are not valid in this one.
levelsim_driver ask_library(const std::string& path) {
  const std::string bytes = load_in_a_process([&] {
    return std::string(reinterpret_cast<const char*>(&open_library(path)), sizeof(levelsim_driver));
  });
  levelsim_driver stated{};
  std::memcpy(&stated, bytes.data(), std::min(bytes.size(), sizeof stated));
  return stated;
}

ForeignDriver as_stated(const levelsim_driver& stated) {
  ForeignDriver driver{.scope = static_cast<DriverScope>(stated.scope)};
  if (stated.patience_ns != 0) driver.patience = Duration(stated.patience_ns);
  if (stated.call_limit_ns != 0) driver.call_limit = Duration(stated.call_limit_ns);
  return driver;
}

}  // namespace

ForeignDriver load_shared_library(const std::string& path) try {
  const std::string whole_path = std::filesystem::absolute(path);  // or dlopen would search for it
  ForeignDriver driver = as_stated(ask_library(whole_path));
  driver.path = path;
  driver.sources = {path};
  driver.make = [whole_path](DriverHost& host) { return make_c_driver(open_library(whole_path), host); };
  return driver;
} catch (const Failure& failure) {
  throw InputError({path}, failure.what());
}

ForeignDriver link_c_driver(const levelsim_driver& stated) try {
  ForeignDriver driver = as_stated(vetted(stated));
  driver.make = [stated](DriverHost& host) { return make_c_driver(stated, host); };
  return driver;
} catch (const Failure& failure) {
  throw InputError({"the driver"}, failure.what());
}

}  // namespace levelsim::foreign
