// A real game's events and coverage, in the game's own words.

#include <fmt/format.h>

#include "sim/base/text.h"
#include "sim/report/wording.h"

namespace levelsim {
namespace {

std::string step_text(const ev::Played& played, const Names& names) {
  constexpr auto texts =
      spelt("pressed {}", "sent {}", "walked towards {}", "walked out of {}", "walked out of {} and back in",
            "walked back", "walked: {}", "was put beside {}, since walking does not get there", "called {}");
  const std::string text =
      fmt::format(fmt::runtime(texts.at(static_cast<std::size_t>(played.step))), names[played.on]);
  return played.calm || played.frames == 0
             ? text
             : fmt::format("{} later, {}", counted(played.frames, "frame"), text);
}

std::string with_place(std::string text, std::string_view where) {
  return where.empty() ? text : fmt::format("{} ({})", text, where);
}

std::string share_text(const std::map<std::string, bool>& things, std::string_view noun) {
  return fmt::format("{} of {}",
                     grouped(std::ranges::count_if(things, [](const auto& thing) { return thing.second; })),
                     counted(std::ssize(things), noun));
}

std::vector<std::string> unused_names(const std::map<std::string, bool>& things) {
  std::vector<std::string> names;
  for (const auto& [name, used] : things) {
    if (!used) names.push_back(name);
  }
  return names;
}

void add_inert_lines(const InertCode& inert, std::vector<std::string>& lines) {
  lines.push_back(fmt::format("ran as written: {} of {} in the loading code, and {} of {} in all scripts",
                              grouped(inert.loading_statements - inert.inert_loading_statements),
                              counted(inert.loading_statements, "statement"),
                              grouped(inert.statements - inert.inert_statements), grouped(inert.statements)));
  for (const auto& [where, what] : inert.in_loading_code)
    lines.push_back(fmt::format("inert in the loading code: {}: {}", where, what));
  for (const auto& [topic, note] : inert.notes) lines.push_back(note);
}

}  // namespace

std::string game_event_text(const Happening& what, const Names& names) {
  if (const auto* played = std::get_if<ev::Played>(&what)) return step_text(*played, names);
  if (const auto* crossed = std::get_if<ev::Crossed>(&what))
    return fmt::format("the player {} {}", crossed->inside ? "entered" : "left", names[crossed->trigger]);
  if (const auto* added = std::get_if<ev::LevelAdded>(&what))
    return fmt::format("{} was added as {}", names[added->level], names[added->object]);
  if (const auto* removed = std::get_if<ev::LevelRemoved>(&what))
    return fmt::format("{} was removed", names[removed->level]);
  if (const auto* requested = std::get_if<ev::FileRequested>(&what))
    return with_place(
        fmt::format("{} began to load, for {}", names[requested->file], to_text(requested->takes)),
        names[requested->where]);
  if (const auto* loaded = std::get_if<ev::FileLoaded>(&what))
    return fmt::format("{} {}", names[loaded->file], loaded->failed ? "failed to load" : "loaded");
  if (const auto* covered = std::get_if<ev::Covered>(&what))
    return covered->object ? with_place(fmt::format("{} covered the screen", names[covered->object]),
                                        names[covered->where])
                           : "the screen cleared";
  if (const auto* halted = std::get_if<ev::Halted>(&what))
    return halted->frozen   ? "the time scale became 0"
           : halted->paused ? "the game paused"
                            : "the game went on";
  if (const auto* doubted = std::get_if<ev::Doubted>(&what))
    return fmt::format("{}: {}", doubted->is_assumption ? "assumed" : "not modelled", names[doubted->text]);
  if (const auto* error = std::get_if<ev::GameError>(&what))
    return fmt::format("{}: {}", names[error->where], names[error->text]);
  if (const auto* failed = std::get_if<ev::EngineFailed>(&what))
    return with_place(std::string(names[failed->text]), names[failed->where]);
  if (std::holds_alternative<ev::GameQuit>(what)) return "the game quit";
  return std::holds_alternative<ev::Stuck>(what)
             ? "the player gave up, after trying every button and action and waiting"
             : "";
}

std::vector<std::string> game_lines(const ScenarioResult& scenario, CoverageDetail detail) {
  if (!scenario.statistics.game || !scenario.coverage) return {};
  const GameCoverage& game = *scenario.statistics.game;
  const auto& [scenes, missed] = scenario.coverage->landmarks[Landmark::scene];
  std::vector<std::string> lines{fmt::format(
      "tested: {} of {}, {} seen, {} seen{}", grouped(scenes - std::ssize(missed)), counted(scenes, "scene"),
      share_text(game.buttons, "button"), share_text(game.triggers, "trigger"),
      game.loads.empty() ? "" : "; interrupted " + share_text(game.loads, "background load"))};
  const auto add_list = [&](std::string_view title, std::vector<std::string> names) {
    constexpr std::size_t most_shown = 3;
    if (names.empty()) return;
    const std::size_t more =
        detail == CoverageDetail::tables ? 0 : names.size() - std::min(names.size(), most_shown);
    names.resize(names.size() - more);
    lines.push_back(fmt::format("{}: {}{}", title, fmt::join(names, ", "),
                                more > 0 ? fmt::format(" and {} more", more) : ""));
  };
  add_list("never entered", missed);
  if (detail == CoverageDetail::tables) {
    add_list("never pressed", unused_names(game.buttons));
    add_list("never walked into", unused_names(game.triggers));
    add_list("never interrupted", unused_names(game.loads));
  }
  std::multimap<Duration, std::string, std::greater<>> by_time;
  for (const auto& [scene, time] : game.load_times) by_time.emplace(time, scene);
  std::vector<std::string> times;
  for (const auto& [time, scene] : by_time) times.push_back(fmt::format("{} for {}", to_text(time), scene));
  add_list("load time, in frames that are not play", times);
  if (game.inert) add_inert_lines(*game.inert, lines);
  return lines;
}

}  // namespace levelsim
