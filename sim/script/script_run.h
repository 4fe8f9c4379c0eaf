#pragma once

#include "sim/script/tasks.h"
#include "sim/script/world_names.h"

namespace levelsim::script {

// What one run of a Lua scenario holds. Its destructor does not touch the simulation.
class Session {
 public:
  // Puts the scenario's `run` in line for the first frame.
  Session(Program& program, const ScriptLimits& limits, const WorldNames& world_names, Simulation& run);

  // The participant whose task is running, or `scenario_name`.
  Name actor();
  // The stream for the running code's next choice. What a task draws between two suspensions is one step.
  StreamId draw();

  // Calls the function on top of the host's stack as one that only looks, and leaves its result there.
  // Returns what could change that result between two events.
  Reading observe();
  void conclude(Verdict& verdict) const;
  void note(Reading reading) { reading_ = std::max(reading_, reading); }

  Simulation& simulation;
  const WorldNames& find;
  Sandbox sandbox;
  Tasks tasks;

  // What the script's objects stand for.
  std::vector<TicketRef> tickets;
  std::vector<Request> requests;
  std::map<std::string, ParticipantId, std::less<>> participants;  // the latest of each name
  std::set<std::string> sources;  // the files of the platforms that it has named

 private:
  std::map<Name, StreamId> streams_;
  Reading reading_ = Reading::steady;
};

}  // namespace levelsim::script
