#include "sim/report/wording.h"

#include <fmt/format.h>

#include "sim/base/text.h"
#include "sim/model/work_text.h"

namespace levelsim {
namespace {

using Lines = std::vector<std::string>;

std::string share_line(Duration cost, const std::string& what) {
  return fmt::format("  {:>8}  {}", to_text(cost), what);
}

void add_replay_line(const std::string& path, Lines& lines) {
  if (!path.empty()) lines.push_back("  replay: " + path);
}

void add_frame_lines(const WorstFrame& frame, Lines& lines) {
  constexpr std::size_t most_shown = 12;
  lines.push_back(fmt::format("worst frame: {}, at {}", to_text(frame.cost), to_text(frame.at)));
  Duration rest = frame.cost;
  for (const NamedCause& cause : std::span(frame.causes).first(std::min(most_shown, frame.causes.size()))) {
    lines.push_back(share_line(cause.cost, work_text(cause.work, cause.count, cause.scene)));
    rest -= cause.cost;
  }
  if (rest > 0s) lines.push_back(share_line(rest, "on smaller causes together, which --json lists"));
}

std::string gap_text(Duration found, Duration bound) {
  if (found == bound) return "the worst frame found reaches it";
  if (found > bound) return "a frame EXCEEDED it, which is a bug in levelsim";
  if (found == 0s) return "no frame found costs anything";
  const double percent =
      100 * static_cast<double>((bound - found).count()) / static_cast<double>(found.count());
  return fmt::format("that is {} ({:.1f}%) above the worst frame found", to_text(bound - found), percent);
}

void add_bound_lines(const ScenarioResult& scenario, const WorstResult& worst, Lines& lines) {
  if (!worst.bound) return lines.push_back("upper bound: none can be given, because " + worst.reason);
  lines.push_back(fmt::format("upper bound: no frame can cost more than {} {}; {}", to_text(*worst.bound),
                              worst.situation, gap_text(scenario.statistics.worst_cost(), *worst.bound)));
  for (const WorkKind kind : all_of<WorkKind>()) {
    if (worst.bound_parts[kind] > 0s)
      lines.push_back(share_line(worst.bound_parts[kind], work_text(kind, 0, "")));
  }
  if (*worst.bound <= scenario.budget) {
    lines.push_back("  so no frame can be over the budget of " + to_text(scenario.budget));
  } else if (scenario.statistics.worst_cost() <= scenario.budget) {
    lines.push_back("  so a frame over the budget of " + to_text(scenario.budget) + " is not ruled out");
  }
  for (const std::string& sentence : worst.assumptions) lines.push_back("  assumes: " + sentence);
}

}  // namespace

std::string lead_text(const LeastLead& lead) {
  return fmt::format("{} was active {} {} a player walked in", lead.scene,
                     to_text(std::chrono::abs(lead.time)), lead.time < 0s ? "after" : "before");
}

std::vector<std::string> worst_lines(const ScenarioResult& scenario) {
  if (!scenario.worst) return {};
  const WorstResult& worst = *scenario.worst;
  const Statistics& statistics = scenario.statistics;
  Lines lines;
  if (worst.frame) add_frame_lines(*worst.frame, lines);
  add_replay_line(worst.frame_replay, lines);
  if (statistics.game) return lines;
  add_bound_lines(scenario, worst, lines);
  lines.push_back("peak memory: " + memory_text(statistics.peak_memory, scenario.memory_ceiling));
  add_replay_line(worst.memory_replay, lines);
  lines.push_back("closest call: " + (statistics.least_lead ? lead_text(*statistics.least_lead)
                                                            : "none, because no player walked into a scene"));
  add_replay_line(worst.lead_replay, lines);
  return lines;
}

}  // namespace levelsim
