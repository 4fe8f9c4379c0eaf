#include "sim/check/game/calm_play.h"

namespace levelsim::check {
namespace {

double ground_area(const Box& box) {
  return std::max(box.max.x - box.min.x, 0.0) * std::max(box.max.y - box.min.y, 0.0);
}

// As rooms do that take turns in one spot.
bool share_much_ground(const Box& a, const Box& b) {
  const Box shared{a.nearest_to(b.min), a.nearest_to(b.max)};
  return 4 * ground_area(shared) > std::min(ground_area(a), ground_area(b));
}

// One who has fallen out of the world is under all of it.
bool is_well_inside(const GamePlayer& player, const GameLevel& level) {
  return level.ground.grown(-player.width).contains(player.at) && player.at.z >= level.bottom - player.width;
}

bool has_level(const std::vector<GameLevel>& levels, const GameLevel& wanted) {
  return std::ranges::any_of(levels, [&](const GameLevel& level) { return level.is_like(wanted); });
}

}  // namespace

void CalmPlay::begin_run() {
  state_ = {};
  shaders_.clear();
  has_stepped_here_ = false;
  here_since_ = {};
}

void CalmPlay::learn(const Event& event, const Names& names) {
  const Happening& what = event.what;
  const bool changes_levels =
      std::holds_alternative<ev::LevelAdded>(what) || std::holds_alternative<ev::LevelRemoved>(what);
  if (changes_levels) learn_levels(event);
  const std::int64_t copies_before = state_.player ? state_.player->copies : 0;
  if (std::holds_alternative<ev::Covered>(what)) lifted_.insert(state_.cover);
  state_.on(event, names);

  if (const auto* added = std::get_if<ev::LevelAdded>(&what)) {
    const GameLevel& level = state_.levels.back();
    added->authored ? (void)authored_.insert(level.file) : note_streamed(level);
    for (const auto& [older, newer] : state_.doubled_levels()) {
      if (older->since == newer->since) stacked_.insert(newer->file);
    }
  } else if (const auto* shaded = std::get_if<ev::Shaded>(&what)) {
    const std::string object(names[shaded->object]);
    shaders_.try_emplace(object, Shader{.since = event.time}).first->second.look = names[shaded->look];
    if (!shaded->look) shaders_.erase(object);
  } else if (std::holds_alternative<ev::PlayerSeen>(what) && state_.player) {
    const bool came_with_level = state_.level_added_at && event.time - *state_.level_added_at < 1s;
    if (state_.player->copies > copies_before && (copies_before == 0 || !came_with_level)) {
      std::int64_t& most = player_copies_[state_.player->who];
      most = std::max(most, state_.player->copies);
    }
  } else if (std::holds_alternative<ev::Rested>(what) && state_.player) {
    played_.insert(state_.place());
    rests_.push_back(state_.stance());
  } else if (std::holds_alternative<ev::Played>(what) || std::holds_alternative<ev::Tried>(what)) {
    has_stepped_here_ = true;
    stayed_.insert(state_.place());
    for (auto& [object, shader] : shaders_) {
      shader.look_at_rest = shader.look;
      if (std::holds_alternative<ev::Played>(what)) clear_looks_.emplace(object, shader.look);
    }
  } else if (const auto* stuck = std::get_if<ev::Stuck>(&what)) {
    dead_ends_.emplace(state_.place(), stuck->obstacle);
  }
}

// Before the change is in the state.
void CalmPlay::learn_levels(const Event& event) {
  if (!has_stepped_here_ && event.time > here_since_) left_.insert(state_.place());
  has_stepped_here_ = false;
  here_since_ = event.time;
  const auto* removed = std::get_if<ev::LevelRemoved>(&event.what);
  if (removed == nullptr) return;
  const auto level = std::ranges::find(state_.levels, removed->copy, &GameLevel::copy);
  if (level != state_.levels.end()) note_streamed(*level);
  for (const auto& [object, shader] : shaders_) {
    if (shader.since < event.time && shader.look != shader.look_at_rest)
      opaque_looks_.emplace(object, shader.look);
  }
}

void CalmPlay::note_streamed(const GameLevel& level) {
  const std::string main = state_.main();
  if (level.is_main || level.holds_player || main.empty() || ground_area(level.ground) == 0) return;
  if (std::vector<GameLevel>& known = streamed_[main]; !has_level(known, level)) known.push_back(level);
}

std::int64_t CalmPlay::most_copies(const std::string& player) const {
  const auto found = player_copies_.find(player);
  return found == player_copies_.end() ? 1 : found->second;
}

const std::vector<GameLevel>& CalmPlay::streamed_under(const std::string& main) const {
  static const std::vector<GameLevel> none;
  const auto found = streamed_.find(main);
  return found == streamed_.end() ? none : found->second;
}

bool CalmPlay::relies_on(const std::string& main, const GameLevel& level) const {
  bool has_stood_on_it = false;
  for (const Stance& rest : rests_) {
    if (rest.main != main || !is_well_inside(rest.player, level)) continue;
    if (lacks(rest, level)) return false;
    has_stood_on_it = has_stood_on_it || has_level(rest.levels, level);
  }
  return has_stood_on_it;
}

// It is there whenever the main scene is, like a terrain under all the zones.
bool CalmPlay::is_fixture(const std::string& main, const GameLevel& level) const {
  return level.is_main ||
         (authored_.contains(level.file) && std::ranges::all_of(rests_, [&](const Stance& rest) {
            return rest.main != main || has_level(rest.levels, level);
          }));
}

bool CalmPlay::lacks(const Stance& stance, const GameLevel& level) const {
  return is_well_inside(stance.player, level) &&
         std::ranges::none_of(stance.levels, [&](const GameLevel& other) {
           const bool stands_in =
               other.ground.contains(stance.player.at) || share_much_ground(other.ground, level.ground);
           return other.is_like(level) || (stands_in && !is_fixture(stance.main, other));
         });
}

}  // namespace levelsim::check
