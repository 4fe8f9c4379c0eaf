#pragma once

#include <gmock/gmock.h>

#include "sim/base/input_error.h"
#include "tests/support/scratch.h"

namespace levelsim::script {

// The message of the InputError that `action` throws, without the folder's path.
template <class Action>
std::string complaint_of(const Scratch& folder, const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    std::string message = error.what();
    const std::string prefix = folder.path().string() + "/";
    for (std::size_t at = 0; (at = message.find(prefix)) != std::string::npos;)
      message.erase(at, prefix.size());
    return message;
  }
  return "";
}

struct ScriptCase {
  const char* text;
  const char* expected;
};

}  // namespace levelsim::script
