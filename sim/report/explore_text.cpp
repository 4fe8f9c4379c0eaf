#include "sim/report/wording.h"

#include <fmt/format.h>

#include "sim/base/text.h"

namespace levelsim {
namespace {

std::string choice_title(const PartlyTried& choice) {
  return choice.stream == "order" ? "the order within a frame"
                                  : fmt::format("'{}' of {}", choice.label, choice.stream);
}

std::string early_end_text(const Exploration& exploration) {
  const ExploreBounds& bounds = exploration.bounds;
  std::string text = "interrupted";
  if (exploration.end == ExploreEnd::runs) text = fmt::format("stopped at --runs {}", bounds.runs.value());
  if (exploration.end == ExploreEnd::time) text = "stopped at --time " + to_text(bounds.time.value());
  if (const auto& first = exploration.reach.first_open) {
    text += fmt::format(", with {} not fully tried; the first is {}, with {} of its {} answers tried",
                        counted(exploration.reach.open_choices, "choice"), choice_title(*first), first->tried,
                        first->count);
  }
  return text;
}

std::string fault_bound_text(const Exploration& exploration) {
  std::vector<std::string_view> varied, certain;
  for (const Fault fault : all_of<Fault>()) {
    const Chance chance = exploration.settings.faults[fault].value_or(Chance{});
    if (chance) (chance.per_billion == Chance::certain ? certain : varied).push_back(name_of(fault));
  }
  std::string text = varied.empty() ? ""
                                    : fmt::format("{}, tried wherever one can strike, at most {} in a run",
                                                  fmt::join(varied, ", "), exploration.bounds.max_faults);
  if (!certain.empty())
    text += fmt::format("{}{} every time, since its chance is 1", text.empty() ? "" : "; ",
                        fmt::join(certain, ", "));
  return text.empty() ? "none" : text;
}

std::string interrupt_bound_text(const Exploration& exploration) {
  const std::vector<std::string_view> kinds = names_in(exploration.settings.interrupts);
  if (kinds.empty()) return "none";
  return fmt::format("one {} on each frame of each transition and restart; {} had one",
                     fmt::join(kinds, " or "), counted(exploration.reach.interruptions, "run"));
}

}  // namespace

std::vector<std::string> exploration_lines(const Exploration& exploration) {
  const ExploreBounds& bounds = exploration.bounds;
  const ExploreReach& reach = exploration.reach;
  std::vector<std::string> lines{
      fmt::format("{}: {} played to the end, {} cut short at a state that an earlier run had reached",
                  exploration.is_complete() ? "complete within these bounds" : "incomplete",
                  counted(exploration.runs, "run"), grouped(exploration.pruned))};

  if (exploration.end != ExploreEnd::exhausted) lines.push_back(early_end_text(exploration));
  if (exploration.is_too_deep()) {
    lines.push_back(fmt::format("a run had {}, and only the first {} were varied; raise --depth",
                                counted(reach.deepest, "choice"), grouped(bounds.depth)));
  }
  for (const PartlyTried& range : reach.narrowed) {
    lines.push_back(fmt::format("{} has {} answers, and only its two ends were tried; raise --width",
                                choice_title(range), range.count));
  }

  lines.push_back(
      fmt::format("varied: the scenario's own choices{}; the first {} of a run, with up to {} answers each",
                  exploration.settings.shuffle ? " and the order within each frame" : "",
                  grouped(bounds.depth), grouped(bounds.width)));
  lines.push_back("faults: " + fault_bound_text(exploration));
  lines.push_back("interruptions: " + interrupt_bound_text(exploration));
  constexpr EnumMap<Held, std::string_view> held_texts{
      spelt("disk latency, which was always its least",
            "the strength of a fault, which was its weakest or its strongest",
            "the place and size of a torn write, which were at their extremes")};
  for (const Held what : all_of<Held>()) {
    if (reach.held[what]) lines.push_back(fmt::format("not fully varied: {}", held_texts[what]));
  }
  return lines;
}

}  // namespace levelsim
