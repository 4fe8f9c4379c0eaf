#pragma once

#include <functional>
#include <memory>

#include "sim/game/protocol.h"

namespace levelsim::game {

// Thrown when an engine ends or stops answering.
struct EngineFailure {
  std::string how;  // "SIGSEGV", "exit" or "hang"; empty for an exit with status 0
  std::string where, text;
  bool is_at_start = false;  // and not in a script of the game's
};

// One run of a game, from a fresh start with empty user data. It ends with this.
class EngineRun {
 public:
  virtual ~EngineRun() = default;

  virtual Report receive() = 0;
  virtual void send(const Command& command) = 0;
};

struct EngineTraits {
  // As RunOutcome::work, which bounds shrinking. With these it takes about half a minute in a small game.
  std::int64_t work_of_a_start = 25'000, work_of_a_frame = 8;
  std::int64_t fuzz_runs = 100;
  // It is levelsim's model of the engine, whose own times say nothing. One process plays many runs, and
  // resets the game's state between them.
  bool is_model = false;
};

// A game's project, made ready for any number of runs. A forked process may start runs too.
class Engine {
 public:
  virtual ~Engine() = default;

  virtual std::unique_ptr<EngineRun> start(const Start& start) const = 0;
  // The files of the game's own scenes, in order.
  virtual const std::vector<std::string>& scenes() const = 0;
  // It changes when a script or a scene does.
  virtual std::string revision() const = 0;
  // "file:line" of each thing in the scripts that keeps a run from repeating.
  virtual std::vector<std::string> unrepeatable_lines() const { return {}; }
  virtual EngineTraits traits() const { return {}; }
  virtual std::optional<InertCode> inert_code() const { return std::nullopt; }
};

struct EngineOptions {
  std::string program;  // empty: from the environment or the path
  ProgressNote progress;
  std::string start;  // the scene that a run begins in. Empty: the project's own
};

// The one whose path ends in `name`, with or without its extension. Throws InputError.
const std::string& find_start_scene(const std::vector<std::string>& scenes, const std::string& name);

// Whether that folder holds a project of an engine that can be run.
bool is_project(const std::string& folder);
// Opens the project in that folder with the engine that it is for. Throws InputError if it cannot be run.
std::shared_ptr<const Engine> open_project(const std::string& folder, const EngineOptions& options);

}  // namespace levelsim::game
