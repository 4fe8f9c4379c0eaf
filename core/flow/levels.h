#pragma once

#include "players/player_tracker.h"

namespace levelsim::core {

// The offset that puts `bounds` beside `old_placed`, with its bottom on z = 0. Across the direction it is the
// old level's offset. With no old level, or one without bounds, there is nothing to be beside.
Point offset_beside(const PlacementSettings& placement, const std::optional<Box>& old_placed,
                    const Box& bounds, Point old_offset = {});

// The scenes of the level's space, and the sublevels that it shares with a level in whose space they lie.
std::vector<SceneId> scenes_of(const Atlas& atlas, LevelId level);

// Streams levels in and out, places them and gives their signals.
class Levels {
 public:
  Levels(const Atlas& atlas, Offsets& offsets, Streaming& streaming);

  // Starts to stream a level, which is placed once its main scene is up: at `offset`, or else beside the
  // current level. The start level stays where it was authored, as does any behind a loading screen.
  void bring(LevelId level, TickContext& context, std::optional<Point> offset = {});
  // Reads again those scenes of the level that have failed.
  void retry(LevelId level, TickContext& context);
  // Makes the level the current one: the camera's target and the HUD follow.
  void enter(LevelId level, TickContext& context);
  void dismiss(LevelId level, TickContext& context);
  // Called at the end of a session. Afterwards there is no current level.
  void dismiss_all(TickContext& context);
  // While `awaits_peers`, whoever still holds a scene of a level that is leaving is about to let go of it.
  void update(bool awaits_peers, TickContext& context);

  // Unloads the scenes outside every level that nobody holds, without their hysteresis. Returns true once
  // they are gone.
  bool clear_open_world(bool awaits_peers, TickContext& context);

  // There is no current level in the open world.
  LevelId current() const { return current_; }
  Point current_offset() const { return current_ ? offsets_[world_.levels[current_].space] : Point{}; }
  Place entrance() const;
  bool is_complete(LevelId level) const { return stage_of(level) == Stage::complete; }
  bool has_failed(LevelId level) const { return stage_of(level) == Stage::failed; }
  bool is_any_leaving() const;
  Violation validate() const;

 private:
  enum class Stage : std::uint8_t { absent, main_scene, sublevels, complete, failed, leaving };
  struct Entry {
    LevelId level;
    Stage stage;
    std::optional<Point> offset;
    bool placed = false;
  };

  Stage stage_of(LevelId level) const;
  void set_need(LevelId level, SceneId scene, Want want, TickContext& context);
  Point offset_for(LevelId level) const;
  void place(Entry& entry, TickContext& context);
  Stage stream_sublevels(LevelId level, TickContext& context);
  bool has_gone(SceneId scene, bool awaits_holders, TickContext& context);
  bool has_gone(LevelId level, bool awaits_holders, TickContext& context);

  const Atlas& atlas_;
  const World& world_;
  Offsets& offsets_;
  Streaming& streaming_;
  std::vector<Entry> entries_;  // one for each of the levels that are not absent
  LevelId current_;
  bool booted_ = false;
  std::string_view hud_;
};

}  // namespace levelsim::core
