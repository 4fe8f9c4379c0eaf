#pragma once

#include "sim/script/tasks.h"
#include "sim/script/value.h"

namespace levelsim::script {

// The platforms that scripts have named for remote players, each read once for all runs. The key is the
// script that names one, since a path is relative, and the name.
struct NamedPlatform {
  Platform platform;
  std::vector<std::string> sources;
};
using NamedPlatforms = std::map<std::pair<std::string, std::string>, NamedPlatform>;

// What one run of a Lua scenario holds. Its destructor does not touch the simulation.
class ScriptRun {
 public:
  // Puts the scenario's `run` in line for the first frame.
  ScriptRun(Program& program, const ScriptLimits& limits, const WorldNames& names,
            NamedPlatforms& known_platforms, Simulation& run);

  // The participant whose task is running, or `scenario_name`.
  Name actor();
  // Adds a line to the story, from the innermost line of `lua`.
  void log(lua_State* lua, std::string_view text);
  // The stream for the running code's next choice. What a task draws between two suspensions is one step.
  StreamId draw();

  // Calls the function on top of the host's stack as one that only looks, and leaves its result there.
  // Returns what could change that result between two events.
  PredicateResult observe();
  void conclude(RunResult& run_result) const;
  void note(PredicateResult reading) { reading_ = std::max(reading_, reading); }

  Simulation& simulation;
  const WorldNames& world_names;
  NamedPlatforms& platforms;
  Sandbox sandbox;
  Tasks tasks;

  // What the script's objects stand for.
  std::vector<TicketRef> tickets;
  std::vector<Request> requests;
  std::map<std::string, ParticipantId, std::less<>> participants;  // the latest of each name
  std::set<std::string> sources;  // the files of the platforms that it has named

 private:
  std::map<Name, StreamId> streams_;
  PredicateResult reading_ = PredicateResult::steady;
};

}  // namespace levelsim::script
