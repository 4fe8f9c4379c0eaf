#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sim/model/events.h"

namespace levelsim::check {

// One copy of a level in a real game.
struct GameLevel {
  std::string file, object;
  std::int64_t copy = 0;
  bool is_main = false, is_authored = false, holds_player = false;
  Point origin;
  Box ground;  // flat, and empty if it has none
  double bottom = 0;
  Time since;

  // The same file in the same place.
  bool is_like(const GameLevel& other) const;
};

struct GamePlayer {
  std::string who;
  std::int64_t copies = 1;
  Point at;
  double width = 0;
};

// Where the player stood at one moment, and what was there.
struct Stance {
  Time at;
  std::string main;
  GamePlayer player;
  std::vector<GameLevel> levels;
  bool jumped = false;
  bool is_playing = false;  // not covered, paused or frozen
};

// What a real game's events have said so far. It keeps text, not names, so that runs can be compared.
class GameState {
 public:
  void on(const Event& event, const Names& names);

  // The main scene's file, or nothing.
  std::string main() const;
  // The files of all levels, which is how two runs know that they are in the same place.
  std::string place() const;
  // There must be a player.
  Stance stance() const;
  // The pairs of copies that are alike, the older first.
  std::vector<std::pair<const GameLevel*, const GameLevel*>> doubled_levels() const;

  Time now;
  std::vector<GameLevel> levels;
  std::optional<GamePlayer> player;
  bool player_jumped = false;  // in the latest event
  std::multiset<std::string> loads;
  std::string cover;
  bool is_paused = false, is_frozen = false, has_booted = false;
  std::optional<Time> level_added_at;
};

}  // namespace levelsim::check
