#pragma once

#include <gmock/gmock.h>

#include "sim/base/input_error.h"

namespace levelsim {

// Matches a function that throws an InputError with `part` in its message.
inline auto is_refused_with(const std::string& part) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(part));
}

}  // namespace levelsim
