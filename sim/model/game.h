#pragma once

// The words of a real game's events, and what a run of one covered.

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "sim/model/enum_names.h"
#include "sim/model/platform.h"

namespace levelsim {

// Told now and then what is taking so long.
using ProgressNote = std::function<void(std::string_view)>;

enum class ControlKind : std::uint8_t { button, input, trigger };  // an input is an action or a key
constexpr auto spellings(ControlKind /*tag*/) { return spelt("button", "input", "trigger"); }

enum class GameStep : std::uint8_t {
  press,
  send,
  walk_into,
  walk_out,
  walk_out_and_in,
  walk_back,
  walk,
  place,
  call
};
constexpr auto spellings(GameStep /*tag*/) {
  return spelt("press", "send", "walk_into", "walk_out", "walk_out_and_in", "walk_back", "walk", "place",
               "call");
}

// What keeps the player from playing. If several hold, the first counts.
enum class Obstacle : std::uint8_t {
  no_scene,
  covered,
  waiting,  // there is no player and nothing to press, as on a loading screen or in the credits
  frozen,   // the time scale is 0
  paused,
  immobile,
};
constexpr auto spellings(Obstacle /*tag*/) {
  return spelt("no_scene", "covered", "waiting", "frozen", "paused", "immobile");
}

enum class ErrorSource : std::uint8_t {
  script,    // the script could not go on
  engine,    // the engine refused a call, and the script went on
  headless,  // a player's machine would not have it
};
constexpr auto spellings(ErrorSource /*tag*/) { return spelt("script", "engine", "headless"); }

// How much of a game's code could not run as written, since the model of its engine lacks what it calls.
struct InertCode {
  std::int64_t statements = 0, inert_statements = 0;
  std::int64_t loading_statements = 0,
               inert_loading_statements = 0;           // in files that load scenes or stop time
  std::map<std::string, std::string> in_loading_code;  // by "file:line"
  std::map<std::string, std::string> notes;            // by topic: what else was left out
};

struct GameCoverage {
  std::map<std::string, bool> buttons, triggers;  // all that were on offer, and whether each was used
  std::map<std::string, bool> loads;              // whether the player acted while each was in flight
  std::map<std::string, Duration> load_times;     // by scene: the costliest frame that was not one of play
  // How often each level led to each other, by the control that was used. The first level comes from "".
  std::map<std::string, std::map<std::string, std::map<std::string, std::int64_t>>> ways;
  bool has_player = false, can_walk = false;
  bool has_transition = false;     // after boot a scene was loaded or changed, or the screen faded out and in
  std::optional<InertCode> inert;  // the same in every run

  void add(const GameCoverage& other) {
    if (!inert) inert = other.inert;
    for (const auto& [name, used] : other.buttons) buttons[name] |= used;
    for (const auto& [name, used] : other.triggers) triggers[name] |= used;
    for (const auto& [file, interrupted] : other.loads) loads[file] |= interrupted;
    for (const auto& [file, time] : other.load_times) load_times[file] = std::max(load_times[file], time);
    for (const auto& [from, targets] : other.ways) {
      for (const auto& [to, controls] : targets) {
        for (const auto& [by, count] : controls) ways[from][to][by] += count;
      }
    }
    has_player |= other.has_player;
    can_walk |= other.can_walk;
    has_transition |= other.has_transition;
  }
};

// What entered a real game in one frame for one scene: whole copies of it, or with no copies, parts.
struct Additions {
  std::string scene;
  std::int64_t copies = 0, objects = 0, scripts = 0, colliders = 0, bodies = 0;
};

// One scene as the engine was timed over it, with all that its scripts added.
struct SceneMeasurement {
  Additions counts;
  SceneCosts took;
};

}  // namespace levelsim
