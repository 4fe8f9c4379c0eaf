#include "sim/check/game/game_state.h"

#include <fmt/format.h>

namespace levelsim::check {

bool GameLevel::is_like(const GameLevel& other) const {
  constexpr double tolerance = 0.01;
  return file == other.file && length(origin - other.origin) < tolerance;
}

void GameState::on(const Event& event, const Names& names) {
  now = event.time;
  player_jumped = false;
  const auto text = [&](Name name) { return std::string(names[name]); };
  if (const auto* added = std::get_if<ev::LevelAdded>(&event.what)) {
    // A copy is added again when it becomes the main scene.
    std::erase_if(levels, [&](const GameLevel& level) { return level.copy == added->copy; });
    for (GameLevel& level : levels) level.is_main = level.is_main && !added->main;
    levels.push_back({text(added->level), text(added->object), added->copy, added->main, added->authored,
                      added->holds_player, added->at,
                      Box::flat(added->low.x, added->low.y, added->high.x, added->high.y), added->low.z,
                      now});
    level_added_at = now;
  } else if (const auto* removed = std::get_if<ev::LevelRemoved>(&event.what)) {
    std::erase_if(levels, [&](const GameLevel& level) { return level.copy == removed->copy; });
  } else if (const auto* seen = std::get_if<ev::PlayerSeen>(&event.what)) {
    player.reset();
    if (seen->who) player = {text(seen->who), seen->copies, seen->at, std::max(seen->size.x, seen->size.y)};
    player_jumped = seen->jumped;
  } else if (const auto* requested = std::get_if<ev::FileRequested>(&event.what)) {
    loads.insert(text(requested->file));
  } else if (const auto* loaded = std::get_if<ev::FileLoaded>(&event.what)) {
    if (const auto load = loads.find(text(loaded->file)); load != loads.end()) loads.erase(load);
  } else if (const auto* covered = std::get_if<ev::Covered>(&event.what)) {
    cover = text(covered->object);
  } else if (const auto* halted = std::get_if<ev::Halted>(&event.what)) {
    is_paused = halted->paused;
    is_frozen = halted->frozen;
  } else if (std::holds_alternative<ev::Booted>(event.what)) {
    has_booted = true;
  }
}

std::string GameState::main() const {
  const auto level = std::ranges::find_if(levels, &GameLevel::is_main);
  return level == levels.end() ? "" : level->file;
}

std::string GameState::place() const {
  std::set<std::string_view> files;
  for (const GameLevel& level : levels) files.insert(level.file);
  return fmt::to_string(fmt::join(files, ", "));
}

Stance GameState::stance() const {
  return {now, main(), player.value(), levels, player_jumped, cover.empty() && !is_paused && !is_frozen};
}

std::vector<std::pair<const GameLevel*, const GameLevel*>> GameState::doubled_levels() const {
  std::vector<std::pair<const GameLevel*, const GameLevel*>> pairs;
  for (auto newer = levels.begin(); newer != levels.end(); ++newer) {
    const auto older =
        std::find_if(levels.begin(), newer, [&](const GameLevel& level) { return level.is_like(*newer); });
    if (older != newer && !(older->is_authored && newer->is_authored)) pairs.emplace_back(&*older, &*newer);
  }
  return pairs;
}

}  // namespace levelsim::check
