#pragma once

#include "sim/check/game/game_state.h"

namespace levelsim::check {

// Follows a real game from level to level, and notes what the player did to bring each one in.
class WayFinder {
 public:
  // `state` has had the event.
  void on(const Event& event, const Names& names, const GameState& state, GameCoverage& coverage) {
    const Happening& what = event.what;
    if (const auto* played = std::get_if<ev::Played>(&what)) {
      // An input that comes during a fade is more likely to be the search's noise than its cause.
      const bool is_in_fade = !cause_.by.empty() && event.time < cause_.at + 2s;
      const bool is_input = played->step == GameStep::send || played->step == GameStep::call;
      if (played->step == GameStep::press || (is_input && !is_in_fade))
        blame(names[played->on], names[played->key], state);
    } else if (const auto* crossed = std::get_if<ev::Crossed>(&what); crossed != nullptr && crossed->inside) {
      blame(names[crossed->trigger], names[crossed->key], state);
      // The game's own handler may have heard of the trigger first.
      for (auto& [file, load] : loads_) {
        if (load.at == event.time) load = cause_;
      }
    } else if (const auto* requested = std::get_if<ev::FileRequested>(&what)) {
      loads_[std::string(names[requested->file])] = {cause_.from, cause_.by, event.time};
    } else if (const auto* added = std::get_if<ev::LevelAdded>(&what);
               added != nullptr && copies_.insert(added->copy).second) {
      const std::string level(names[added->level]);
      const auto load = loads_.extract(level);
      const Cause& cause = load ? load.mapped() : cause_;
      ++coverage.ways[cause.from][level][added->authored ? "" : cause.by];
      if (!added->authored) cause_ = {level};
    }
  }

 private:
  struct Cause {
    std::string from, by{};  // the level, and the button, trigger or input
    Time at{};
  };

  // A control's key starts with its scene's file, which may be a prop's or a menu's and no level's.
  void blame(std::string_view control, std::string_view key, const GameState& state) {
    cause_.by = control;
    cause_.at = state.now;
    for (const GameLevel& level : state.levels) {
      if (key.starts_with(level.file + ":")) cause_.from = level.file;
    }
  }

  Cause cause_;
  std::map<std::string, Cause> loads_;  // of each file, when its latest load began
  std::set<std::int64_t> copies_;       // a copy is added again when it becomes the main scene
};

}  // namespace levelsim::check
