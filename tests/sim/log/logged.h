#pragma once

#include <gmock/gmock.h>

#include "sim/log/log_check.h"
#include "sim/runtime/run.h"

namespace levelsim {

using testing::HasSubstr;
using Strings = std::vector<std::string>;

// A frame is 20 ms. The open world is a corridor along x: hall from 0, cave from 100. Levels one and two
// each have a main scene from 0 to 100.
WorldFile corridor_world(const Strings& sets = {});

// Makes a log of lines such as "1.5 loaded scene=cave": seconds, the event, and its fields. A value that
// starts with a small letter is a string, unless it is true, false or null.
std::string log_of(const Strings& lines);

ScenarioResult check_text(const std::string& log, const WorldFile& world = corridor_world(),
                          const LogCheckOptions& options = {});
// The message, or "(accepted)".
std::string refusal_of(const std::string& log);
// Each as "kind subject", and then " warning" if it is one.
Strings findings_in(const ScenarioResult& result);

struct LoggedRun {
  std::string log;
  ScenarioResult result;  // its statistics and findings
};
LoggedRun play_and_log(const Scenario& scenario, std::uint64_t seed = 1);

}  // namespace levelsim
