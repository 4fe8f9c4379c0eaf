#include "flow/levels.h"

#include "flow/placement.h"

namespace levelsim::core {

Levels::Levels(const Atlas& atlas, Offsets& offsets, Streamer& streamer)
    : atlas_(atlas),
      world_(atlas.world()),
      offsets_(offsets),
      streamer_(streamer),
      booted_(!world_.start_level()) {}

Levels::Stage Levels::stage_of(LevelId level) const {
  const auto entry = std::ranges::find(entries_, level, &Entry::level);
  return entry == entries_.end() ? Stage::absent : entry->stage;
}

bool Levels::is_any_leaving() const {
  return std::ranges::find(entries_, Stage::leaving, &Entry::stage) != entries_.end();
}

Place Levels::entrance() const {
  const Place authored = atlas_.entrance(current_);
  return {authored.space, authored.point + offsets_[authored.space]};
}

void Levels::hold(LevelId level, SceneId scene, Want want, Turn& turn) {
  streamer_.need(scene, {Holder::Kind::level, level.index()}, want, false, turn);
}

void Levels::bring(LevelId level, Turn& turn, std::optional<Point> offset) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.level == level; });
  entries_.push_back({level, Stage::main_scene, offset});
  hold(level, world_.levels[level].scene, Want::active, turn);
}

void Levels::place(Entry& entry, Turn& turn) {
  const Level& level = world_.levels[entry.level];
  const std::optional<Box>& bounds = world_.scenes[level.scene].bounds;
  std::optional<Box> old;
  if (current_) old = world_.scenes[world_.levels[current_].scene].bounds;
  if (old) old = old->moved(offsets_[world_.levels[current_].space]);
  offsets_[level.space] =
      entry.offset.value_or(booted_ && bounds ? offset_beside(world_.placement, old, *bounds) : Point{});
  entry.placed = true;
  turn.command(cmd::PlaceLevel{entry.level, offsets_[level.space]});
}

Levels::Stage Levels::stream_sublevels(LevelId level, Turn& turn) {
  const Level& description = world_.levels[level];
  const std::vector<SceneId>& scenes = description.sublevels;
  const bool showing = !description.together ||
                       std::ranges::all_of(scenes, [&](SceneId scene) { return streamer_.is_loaded(scene); });
  Stage stage = Stage::complete;
  for (const SceneId scene : scenes) {
    hold(level, scene, showing ? Want::active : Want::loaded, turn);
    if (streamer_.has_failed(scene)) return Stage::failed;
    if (streamer_.is_active(scene)) continue;
    stage = Stage::sublevels;
    if (!description.together) break;
  }
  return stage;
}

void Levels::dismiss(LevelId level, Turn& turn) {
  const auto entry = std::ranges::find(entries_, level, &Entry::level);
  if (entry == entries_.end()) return;
  entry->stage = Stage::leaving;
  hold(level, world_.levels[level].scene, Want::none, turn);
  for (const SceneId scene : world_.levels[level].sublevels) hold(level, scene, Want::none, turn);
}

void Levels::dismiss_all(Turn& turn) {
  for (const Entry& entry : entries_) {
    const bool is_loading = entry.stage == Stage::main_scene || entry.stage == Stage::sublevels;
    if (world_.guards.end_session || !is_loading) dismiss(entry.level, turn);
  }
  current_ = {};
}

// A scene that someone else still holds is theirs now, and is not waited for.
bool Levels::has_gone(LevelId level, bool awaits_holders, Turn& turn) {
  bool gone = true;
  for (const SceneId scene : atlas_.scenes_in(world_.levels[level].space)) {
    streamer_.drop(scene, turn);
    gone = gone && (streamer_.is_gone(scene) || (streamer_.want(scene) != Want::none &&
                                                 !(awaits_holders && !world_.scenes[scene].persistent)));
  }
  return gone;
}

void Levels::update(bool awaits_peers, Turn& turn) {
  for (Entry& entry : entries_) {
    const SceneId main_scene = world_.levels[entry.level].scene;
    if (entry.stage == Stage::main_scene && streamer_.has_failed(main_scene)) entry.stage = Stage::failed;
    if (entry.stage == Stage::main_scene && streamer_.is_active(main_scene)) {
      place(entry, turn);
      turn.command(cmd::SignalLevel{entry.level, LevelSignal::loaded});
      entry.stage = Stage::sublevels;
    }
    if (entry.stage == Stage::sublevels) {
      entry.stage = stream_sublevels(entry.level, turn);
      if (entry.stage == Stage::complete) turn.command(cmd::SignalLevel{entry.level, LevelSignal::complete});
    }
    if (entry.stage == Stage::leaving &&
        has_gone(entry.level, awaits_peers && !world_.streaming.load_everything, turn)) {
      if (entry.placed) turn.command(cmd::SignalLevel{entry.level, LevelSignal::unloaded});
      entry.stage = Stage::absent;
    }
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.stage == Stage::absent; });
}

void Levels::enter(LevelId level, Turn& turn) {
  current_ = level;
  booted_ = true;
  turn.command(cmd::EnterLevel{level, entrance().point});
  const Announcement* hud = find_announcement(world_.levels[level], "hud");
  if (hud == nullptr || hud->values.empty()) return;
  turn.command(cmd::ShowHud{hud->values.front(), hud->values.front() != hud_});
  hud_ = hud->values.front();
}

}  // namespace levelsim::core
