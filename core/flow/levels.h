#pragma once

#include "players/tracker.h"

namespace levelsim::core {

// Streams levels in and out, places them and gives their signals.
class Levels {
 public:
  Levels(const Atlas& atlas, Offsets& offsets, Streamer& streamer);

  // It is placed once its main scene is up: at `offset`, or else beside the current level. The start level
  // stays where it is.
  void bring(LevelId level, Turn& turn, std::optional<Point> offset = {});
  // Makes it the current one: the camera's target and the HUD follow.
  void enter(LevelId level, Turn& turn);
  void dismiss(LevelId level, Turn& turn);
  // At the end of a session. None is the current one after it.
  void dismiss_all(Turn& turn);
  // While `awaits_peers`, whoever still holds a scene of a level that is leaving is about to let go of it.
  void update(bool awaits_peers, Turn& turn);

  // None in the open world.
  LevelId current() const { return current_; }
  Point current_offset() const { return current_ ? offsets_[world_.levels[current_].space] : Point{}; }
  Place entrance() const;
  bool is_complete(LevelId level) const { return stage_of(level) == Stage::complete; }
  bool has_failed(LevelId level) const { return stage_of(level) == Stage::failed; }
  bool is_any_leaving() const;

 private:
  enum class Stage : std::uint8_t { absent, main_scene, sublevels, complete, failed, leaving };
  struct Entry {
    LevelId level;
    Stage stage;
    std::optional<Point> offset;
    bool placed = false;
  };

  Stage stage_of(LevelId level) const;
  void hold(LevelId level, SceneId scene, Want want, Turn& turn);
  void place(Entry& entry, Turn& turn);
  Stage stream_sublevels(LevelId level, Turn& turn);
  bool has_gone(LevelId level, bool awaits_holders, Turn& turn);

  const Atlas& atlas_;
  const World& world_;
  Offsets& offsets_;
  Streamer& streamer_;
  std::vector<Entry> entries_;  // of the levels that are not absent
  LevelId current_;
  bool booted_ = false;
  std::string_view hud_;
};

}  // namespace levelsim::core
