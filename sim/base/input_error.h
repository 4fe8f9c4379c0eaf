#pragma once

#include <stdexcept>
#include <string>

namespace levelsim {

// A place in a user's file. `file` may instead name an option, as "--set", and then has no line.
struct Location {
  std::string file;
  int line = 0;  // from 1; 0 if there is none
};

// Bad input or usage, which ends the program with status 2. `what()` is "file:line: cause".
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : std::runtime_error(message), cause_(message) {}
  InputError(const Location& where, const std::string& cause)
      : std::runtime_error(where.file + (where.line > 0 ? ":" + std::to_string(where.line) : "") + ": " +
                           cause),
        where_(where),
        cause_(cause) {}

  // The file is empty if the error was given no location.
  const Location& where() const { return where_; }
  const std::string& cause() const { return cause_; }

 private:
  Location where_;
  std::string cause_;
};

}  // namespace levelsim
