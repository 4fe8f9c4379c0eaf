#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "sim/model/finding.h"

namespace levelsim::foreign {

// A driver has crashed, hung or misused the interface. A Failure ends the run, and becomes the run's finding.
class Failure : public std::runtime_error {
 public:
  // In the finding, `cause` follows a title such as "driver crash at 3 s: ".
  Failure(FindingKind of_kind, std::string about, const std::string& cause, std::string what_to_do)
      : std::runtime_error(cause), kind(of_kind), subject(std::move(about)), advice(std::move(what_to_do)) {}

  FindingKind kind;
  std::string subject, advice;
};

inline Failure misuse(std::string_view subject, const std::string& cause) {
  return {FindingKind::driver_misuse, std::string(subject), cause,
          "Fix the driver; docs/reference/drivers.md lists the rules that commands must keep."};
}

// "file.lua:12: read: cause", or "read: cause" if the origin is empty.
inline std::string located(std::string_view origin, std::string_view call, std::string_view cause) {
  return std::string(origin).append(origin.empty() ? "" : ": ").append(call).append(": ").append(cause);
}

inline Failure damaged_memory() {
  return {FindingKind::driver_crash, "memory", "the driver wrote over memory that is not its own",
          "Build the driver and levelsim with AddressSanitizer, and replay this run."};
}

}  // namespace levelsim::foreign
