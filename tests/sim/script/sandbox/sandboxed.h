#pragma once

#include "sim/script/sandbox/sandbox.h"
#include "tests/sim/script/complaint.h"

namespace levelsim::script {

class Sandboxed : public testing::Test {
 protected:
  // What the text of s.lua returns, or else its error.
  std::string outcome(const std::string& text) {
    std::string result;
    const std::string error = complaint_of(folder, [&] {
      Program program(folder.write("s.lua", text).string());
      Sandbox sandbox(program, limits);
      prepare(sandbox);
      sandbox.run_file();
      result = luaL_tolstring(sandbox.host(), -1, nullptr);
    });
    return error + result;
  }

  Scratch folder;
  ScriptLimits limits{300'000, 2_MB};
  std::function<void(Sandbox&)> prepare = [](Sandbox&) {};
};

}  // namespace levelsim::script
