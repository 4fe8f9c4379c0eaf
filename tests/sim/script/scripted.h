#pragma once

#include "sim/model/run_result.h"
#include "sim/script/scenario_file.h"
#include "tests/sim/script/complaint.h"

namespace levelsim::script {

// Plays Lua stories in two small worlds: open.yaml (a hall and a cave) and levels.yaml. A frame is 20 ms.
class Scripted : public testing::Test {
 protected:
  Scripted();

  // Writes s.lua, whose `run` is `story`, starting on line 1. It may call `same(got, wanted)`.
  std::string write_story(const std::string& story) const;
  static RunResult judge(const Scenario& scenario, std::uint64_t seed = 1, bool skip_idle_frames = true);
  // Its error, or else its findings as "kind subject" with commas between. It is played with and without
  // frame skipping, which must make no difference.
  std::string outcome(const std::string& story) const;

  Scratch folder;
  std::string world = "open.yaml";
  std::string fields;  // of the scenario, each with its comma
};

class ScriptedLevels : public Scripted {
 protected:
  ScriptedLevels() { world = "levels.yaml"; }
};

}  // namespace levelsim::script
