#include "flow/levels.h"

namespace levelsim::core {

Point offset_beside(const PlacementSettings& placement, const std::optional<Box>& old_placed,
                    const Box& bounds) {
  using Direction = PlacementSettings::Direction;
  Point offset{0, 0, bounds.is_flat() ? 0 : 0 - bounds.min.z};
  if (!old_placed) return offset;
  const Direction direction = placement.direction;
  const int axis = direction == Direction::plus_x || direction == Direction::minus_x ? 0 : 1;
  const bool forwards = direction == Direction::plus_x || direction == Direction::plus_y;
  const double edge = forwards ? bounds.min[axis] : bounds.max[axis];
  const double lands =
      forwards ? old_placed->max[axis] + placement.padding : old_placed->min[axis] - placement.padding;
  offset[axis] = lands - edge;
  // Rounding must not leave two levels with no padding overlapping by a hair.
  while (forwards ? edge + offset[axis] < lands : edge + offset[axis] > lands) {
    offset[axis] = std::nextafter(offset[axis], forwards ? infinity : -infinity);
  }
  return offset;
}

Levels::Levels(const Atlas& atlas, Offsets& offsets, Streaming& streaming)
    : atlas_(atlas),
      world_(atlas.world()),
      offsets_(offsets),
      streaming_(streaming),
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

void Levels::set_need(LevelId level, SceneId scene, Want want, TickContext& context) {
  streaming_.need(scene, {Holder::Kind::level, level.index()}, want, false, context);
}

void Levels::bring(LevelId level, TickContext& context, std::optional<Point> offset) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.level == level; });
  entries_.push_back({level, Stage::main_scene, offset});
  set_need(level, world_.levels[level].scene, Want::active, context);
}

void Levels::place(Entry& entry, TickContext& context) {
  const Level& level = world_.levels[entry.level];
  const std::optional<Box>& bounds = world_.scenes[level.scene].bounds;
  std::optional<Box> old;
  if (current_) old = world_.scenes[world_.levels[current_].scene].bounds;
  if (old) old = old->moved(offsets_[world_.levels[current_].space]);
  offsets_[level.space] =
      entry.offset.value_or(booted_ && bounds ? offset_beside(world_.placement, old, *bounds) : Point{});
  entry.placed = true;
  context.command(cmd::PlaceLevel{entry.level, offsets_[level.space]});
}

Levels::Stage Levels::stream_sublevels(LevelId level, TickContext& context) {
  const Level& description = world_.levels[level];
  const std::vector<SceneId>& scenes = description.sublevels;
  const bool showing = !description.together || std::ranges::all_of(scenes, [&](SceneId scene) {
    return streaming_.is_loaded(scene);
  });
  Stage stage = Stage::complete;
  for (const SceneId scene : scenes) {
    set_need(level, scene, showing ? Want::active : Want::loaded, context);
    if (streaming_.has_failed(scene)) return Stage::failed;
    if (streaming_.is_active(scene)) continue;
    stage = Stage::sublevels;
    if (!description.together) break;
  }
  return stage;
}

void Levels::dismiss(LevelId level, TickContext& context) {
  const auto entry = std::ranges::find(entries_, level, &Entry::level);
  if (entry == entries_.end()) return;
  entry->stage = Stage::leaving;
  set_need(level, world_.levels[level].scene, Want::none, context);
  for (const SceneId scene : world_.levels[level].sublevels) set_need(level, scene, Want::none, context);
}

void Levels::dismiss_all(TickContext& context) {
  for (const Entry& entry : entries_) {
    const bool is_loading = entry.stage == Stage::main_scene || entry.stage == Stage::sublevels;
    if (world_.guards.end_session || !is_loading) dismiss(entry.level, context);
  }
  current_ = {};
}

// A scene that someone else still holds is theirs now, and is not waited for.
bool Levels::has_gone(LevelId level, bool awaits_holders, TickContext& context) {
  bool gone = true;
  for (const SceneId scene : atlas_.scenes_in(world_.levels[level].space)) {
    streaming_.drop(scene, context);
    gone = gone && (streaming_.is_gone(scene) || (streaming_.want(scene) != Want::none &&
                                                  !(awaits_holders && !world_.scenes[scene].persistent)));
  }
  return gone;
}

void Levels::update(bool awaits_peers, TickContext& context) {
  for (Entry& entry : entries_) {
    const SceneId main_scene = world_.levels[entry.level].scene;
    if (entry.stage == Stage::main_scene && streaming_.has_failed(main_scene)) entry.stage = Stage::failed;
    if (entry.stage == Stage::main_scene && streaming_.is_active(main_scene)) {
      place(entry, context);
      context.command(cmd::SignalLevel{entry.level, LevelSignal::loaded});
      entry.stage = Stage::sublevels;
    }
    if (entry.stage == Stage::sublevels) {
      entry.stage = stream_sublevels(entry.level, context);
      if (entry.stage == Stage::complete)
        context.command(cmd::SignalLevel{entry.level, LevelSignal::complete});
    }
    if (entry.stage == Stage::leaving &&
        has_gone(entry.level, awaits_peers && !world_.streaming.load_everything, context)) {
      if (entry.placed) context.command(cmd::SignalLevel{entry.level, LevelSignal::unloaded});
      entry.stage = Stage::absent;
    }
  }
  std::erase_if(entries_, [](const Entry& entry) { return entry.stage == Stage::absent; });
}

void Levels::enter(LevelId level, TickContext& context) {
  current_ = level;
  booted_ = true;
  context.command(cmd::EnterLevel{level, entrance().point});
  const Announcement* hud = find_announcement(world_.levels[level], "hud");
  if (hud == nullptr || hud->values.empty()) return;
  context.command(cmd::ShowHud{hud->values.front(), hud->values.front() != hud_});
  hud_ = hud->values.front();
}

Violation Levels::validate() const {
  for (const Entry& entry : entries_) {
    const bool is_up = entry.stage == Stage::sublevels || entry.stage == Stage::complete;
    if (std::ranges::count(entries_, entry.level, &Entry::level) > 1) return "a level is streamed twice";
    if (is_up && !entry.placed) return "a level is up but was never placed";
    if (entry.stage != Stage::leaving && streaming_.want(world_.levels[entry.level].scene) != Want::active)
      return "a level does not hold its main scene";
  }
  return {};
}

}  // namespace levelsim::core
