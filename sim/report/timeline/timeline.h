#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "levelsim/world.h"
#include "sim/model/events.h"
#include "sim/model/setup.h"

// A run as stretches of time, which is how the trace and the page draw it. Every list is in order of `at`.

namespace levelsim::timeline {

// Frames in a row that are all alike.
struct Frames {
  Time at, until;
  std::int64_t count = 0;
  Duration cost{};            // of each
  bool is_load_time = false;  // in the boot or behind a loading screen, where a long frame is no hitch
  bool is_hitch = false;
  std::vector<Cause> causes;
  std::string needed_by;  // of a hitch: the player who last asked for `dearest_scene`, if any did

  SceneId dearest_scene() const;  // none if no scene has a share
};

// A figure that holds until the next.
struct Reading {
  Time at;
  std::int64_t value = 0;
};

struct SceneChange {
  Time at;
  SceneId scene;
  SceneState state = SceneState::unloaded;
};

struct PhaseChange {
  Time at;
  Phase phase = Phase::boot;
};

struct VolumeChange {
  Time at;
  VolumeId volume;
  bool enabled = true;
};

enum class Presence : std::uint8_t { absent, arriving, standing };
constexpr auto spellings(Presence /*tag*/) { return spelt("absent", "arriving", "standing"); }

// Where a player is until its next one.
struct PlayerLeg {
  Time at;
  std::string who;
  Presence presence = Presence::absent;
  SpaceId space = open_world;
  Leg leg;  // as authored, without a level's offset
};

enum class WaitOutcome : std::uint8_t { done, timeout, cut_short, never };
constexpr auto spellings(WaitOutcome /*tag*/) { return spelt("done", "timeout", "cut_short", "never"); }

// A ticket, for which the game waits; or else something that is itself held up or must not last.
struct Wait {
  Time at, until;
  std::string who;
  bool is_ticket = false;
  WaitOutcome outcome = WaitOutcome::done;
  std::string text;  // "in restart.pre", "waits for scene cave"
  bool is_pause = false;
  bool is_open = true;  // no event has ended it
};

// A stretch in which a remote player's machine is not in the game.
struct Absence {
  Time at, until = never;
  std::string text;  // "has left the game"
};

struct Step {
  Time at;
  bool is_fault = false;
  std::string text;
};

struct Machine {
  std::string peer;  // empty for the host
  Duration budget{};
  std::optional<Bytes> ceiling;
  std::vector<Frames> frames;
  std::vector<Reading> memory;   // bytes
  std::vector<Reading> queue;    // reads that have been asked for and are not done
  std::vector<Reading> objects;  // that are alive in a real game
  std::vector<SceneChange> scenes;
  std::vector<PhaseChange> phases;
  std::vector<VolumeChange> volumes;
  std::vector<PlayerLeg> legs;
  std::vector<Wait> waits;
  std::vector<Step> steps, log;
  std::vector<Absence> absences;
};

struct Run {
  std::vector<Machine> machines;  // the host's comes first
  Time end;
  std::optional<Ending> ending;  // none if the events stop short
};

// Folds the events of a run into a timeline. They need not be complete or make sense, as a log's may not.
class Recorder {
 public:
  explicit Recorder(const Setup& setup);
  ~Recorder();

  void on(const Event& event, const Names& names);
  // Call once, after the last event.
  Run take();

 private:
  class MachineRecorder;

  const Setup& setup_;
  std::map<Name, std::unique_ptr<MachineRecorder>> machines_;
  Run run_;
};

}  // namespace levelsim::timeline
