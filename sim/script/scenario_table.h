#pragma once

#include "sim/model/faults.h"
#include "sim/model/finding.h"
#include "sim/script/sandbox/meter.h"
#include "sim/script/sandbox/program.h"
#include "sim/script/value.h"
#include "sim/world/world_file.h"

namespace levelsim::script {

// What the table that a script returns says, apart from its `run`.
struct ScenarioTable {
  std::string world;    // its path; empty if it has a game
  std::string game;     // its folder
  Overrides overrides;  // `platform` and `set`
  std::int64_t runs = 1;
  std::vector<FindingKind> expect;
  FaultRates faults;
  ScriptLimits limits;
  std::string driver;  // its path, or empty
};

// Runs the script's top level. Throws InputError.
ScenarioTable read_scenario_table(Program& program);

// A `limits` table, over `limits`. Throws BadValue.
ScriptLimits read_limits(const Value& given, ScriptLimits limits = {});

// Where the script gives the field or name `word`. A table keeps no lines, so this searches the text.
Location locate_in_script(const Program& program, std::string_view word);

}  // namespace levelsim::script
