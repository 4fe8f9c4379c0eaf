#pragma once

#include <stdexcept>

namespace levelsim {

// A call that can never work, such as a walk to a scene with no bounds. Whoever runs the script adds the
// file and line. What fails only because of the moment, such as a walk of the dead, reports false instead.
class Misuse : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

}  // namespace levelsim
