#include "flow/levels.h"

namespace levelsim::core {

Point offset_beside(const PlacementSettings& placement, const std::optional<Box>& old_placed,
                    const Box& bounds, Point old_offset) {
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
  offset[1 - axis] = old_offset[1 - axis];
  // Rounding must not leave two levels with no padding overlapping by a hair.
  while (forwards ? edge + offset[axis] < lands : edge + offset[axis] > lands) {
    offset[axis] = std::nextafter(offset[axis], forwards ? infinity : -infinity);
  }
  return offset;
}

std::vector<SceneId> scenes_of(const Atlas& atlas, LevelId level) {
  const World& world = atlas.world();
  const std::span<const SceneId> in_space = atlas.scenes_in(world.levels[level].space);
  std::vector<SceneId> scenes(in_space.begin(), in_space.end());
  for (const SceneId sublevel : world.levels[level].sublevels) {
    if (world.scenes[sublevel].level != level) scenes.push_back(sublevel);
  }
  return scenes;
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
  streaming_.need(scene, {Holder::Kind::level, level.index()}, want, world_.flow.loading_screen, context);
}

void Levels::bring(LevelId level, TickContext& context, std::optional<Point> offset) {
  std::erase_if(entries_, [&](const Entry& entry) { return entry.level == level; });
  entries_.push_back({level, Stage::main_scene, offset});
  set_need(level, world_.levels[level].scene, Want::active, context);
  // Behind a loading screen the whole level is read in one go.
  if (!world_.flow.loading_screen) return;
  for (const SceneId scene : world_.levels[level].sublevels) set_need(level, scene, Want::active, context);
}

// A failed scene is read again only for a new need.
void Levels::retry(LevelId level, TickContext& context) {
  Entry& entry = *std::ranges::find(entries_, level, &Entry::level);
  entry.stage = entry.placed ? Stage::sublevels : Stage::main_scene;
  for (const SceneId scene : scenes_of(atlas_, level)) {
    if (!world_.levels[level].streams(scene) || !streaming_.has_failed(scene)) continue;
    set_need(level, scene, Want::none, context);
    set_need(level, scene, Want::active, context);
  }
}

Point Levels::offset_for(LevelId level) const {
  const std::optional<Box>& bounds = world_.scenes[world_.levels[level].scene].bounds;
  if (!booted_ || !bounds || world_.flow.loading_screen) return {};
  std::optional<Box> old;
  if (current_) old = world_.scenes[world_.levels[current_].scene].bounds;
  if (old) old = old->moved(current_offset());
  return offset_beside(world_.placement_between(current_, level), old, *bounds, current_offset());
}

void Levels::place(Entry& entry, TickContext& context) {
  const Level& level = world_.levels[entry.level];
  offsets_[level.space] = entry.offset.value_or(offset_for(entry.level));
  entry.placed = true;
  context.command(cmd::PlaceLevel{entry.level, offsets_[level.space]});
}

Levels::Stage Levels::stream_sublevels(LevelId level, TickContext& context) {
  const Level& description = world_.levels[level];
  const std::vector<SceneId>& scenes = description.sublevels;
  const bool showing =
      !description.together || world_.flow.loading_screen ||
      std::ranges::all_of(scenes, [&](SceneId scene) { return streaming_.is_loaded(scene); });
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
bool Levels::has_gone(SceneId scene, bool awaits_holders, TickContext& context) {
  streaming_.drop(scene, context);
  if (streaming_.is_gone(scene)) return true;
  if (streaming_.want(scene) == Want::none) return false;
  const auto keeps_it = [&](const Entry& other) {
    return other.stage != Stage::leaving && other.stage != Stage::absent &&
           world_.levels[other.level].streams(scene);
  };
  return !awaits_holders || world_.scenes[scene].persistent || std::ranges::any_of(entries_, keeps_it);
}

bool Levels::has_gone(LevelId level, bool awaits_holders, TickContext& context) {
  bool gone = true;
  for (const SceneId scene : scenes_of(atlas_, level))
    gone = has_gone(scene, awaits_holders, context) && gone;
  return gone;
}

bool Levels::clear_open_world(bool awaits_peers, TickContext& context) {
  bool gone = true;
  for (const SceneId scene : world_.scenes.ids()) {
    if (!world_.level_around(scene))
      gone = has_gone(scene, awaits_peers && !world_.streaming.load_everything, context) && gone;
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
  context.command(cmd::EnterLevel{level, atlas_.camera_target(level).point + current_offset()});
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
