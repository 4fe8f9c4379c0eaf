#pragma once

#include <gmock/gmock.h>

#include <string>

#include "sim/base/input_error.h"

namespace levelsim {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct BadInput {
  std::string input;
  std::string message;  // a part of it
};

template <class Action>
std::string error_of(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "(accepted)";
}

template <class Read>
void expect_refusals(Read read, std::initializer_list<BadInput> cases) {
  for (const BadInput& bad : cases) {
    EXPECT_THAT(error_of([&] { read(bad.input); }), HasSubstr(bad.message)) << bad.input.substr(0, 200);
  }
}

}  // namespace levelsim
