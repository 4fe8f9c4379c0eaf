#include "sim/report/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "sim/base/text.h"

namespace levelsim {
namespace {

std::string story_time(Time time) {
  const auto milliseconds = std::chrono::round<std::chrono::milliseconds>(time.time_since_epoch()).count();
  return fmt::format("{}.{:03} s", milliseconds / 1000, milliseconds % 1000);
}

std::string_view story_mark(StoryLine::Kind kind) {
  if (kind == StoryLine::Kind::step) return ">";
  return kind == StoryLine::Kind::finding ? "!" : " ";
}

}  // namespace

std::string finding_title(const Finding& finding) {
  return fmt::format("{} ({})", name_of(finding.kind), finding.subject);
}

std::string how_often(const ScenarioResult& scenario, const FindingResult& finding) {
  return fmt::format("in {} of {}", grouped(finding.count), counted(scenario.sample().runs, "run"));
}

std::vector<const FindingResult*> failing_first(const ScenarioResult& scenario) {
  std::vector<const FindingResult*> findings;
  for (const bool failing : {true, false}) {
    for (const FindingResult& finding : scenario.findings) {
      if (scenario.fails(finding) == failing) findings.push_back(&finding);
    }
  }
  return findings;
}

std::string_view finding_label(const FindingResult& finding) {
  if (finding.expected) return "expected";
  return finding.known ? "known" : name_of(finding.found.finding.severity);
}

std::vector<std::string> repeat_lines(const FindingResult& finding) {
  std::vector<std::string> lines;
  if (finding.shrunk) {
    const bool shorter = finding.shrunk->steps < finding.found.steps;
    lines.push_back(fmt::format("{} {}: {}", shorter ? "shrunk to" : "saved with",
                                counted(finding.shrunk->steps, "step"), finding.shrunk->repeat));
  }
  const Occurrence& found = finding.found;
  if (!found.repeat.empty())
    lines.push_back((finding.shrunk ? "repeat as found: " : "repeat: ") + found.repeat);
  if (!found.log.empty()) lines.push_back(fmt::format("at {}:{}", found.log, found.line));
  return lines;
}

std::vector<std::string> finding_details(const FindingResult& finding) {
  const Occurrence& headline = finding.headline();
  std::vector<std::string> lines{headline.finding.message};
  for (std::string& line : worse_lines(finding)) lines.push_back(std::move(line));
  if (!headline.finding.advice.empty()) lines.push_back(headline.finding.advice);
  for (std::string& line : repeat_lines(finding)) lines.push_back(std::move(line));
  for (const std::string& line : story_lines(headline.story)) lines.push_back("  " + line);
  return lines;
}

std::string figure_change_text(const FigureChange& change) {
  constexpr EnumMap<Figure, std::string_view> titles{
      spelt("worst frame", "peak memory", "longest transition", "lateness", "share of runs")};
  const auto amount = [&](std::int64_t value) {
    if (change.figure == Figure::share) return fmt::format("{:.3g}%", static_cast<double>(value) / 1e4);
    return change.figure == Figure::memory ? to_text(Bytes{value}) : to_text(Duration(value));
  };
  std::string text = fmt::format("{}{}: {} to {}", titles[change.figure],
                                 change.machine.empty() ? "" : " on " + change.machine + "'s machine",
                                 amount(change.before), amount(change.after));
  if (change.before != 0) {
    text += fmt::format(" ({:+.1f}%)", 100 * static_cast<double>(change.after - change.before) /
                                           static_cast<double>(change.before));
  }
  return change.regressed && !change.scene.empty() ? text + "; " + change.scene + " grew most" : text;
}

std::vector<std::string> worse_lines(const FindingResult& finding) {
  std::vector<std::string> lines;
  lines.reserve(finding.worse.size());
  for (const FigureChange& change : finding.worse)
    lines.push_back(finding.found.finding.subject + " got worse, in its " + figure_change_text(change));
  return lines;
}

std::vector<Shortfall> shortfalls(const ScenarioResult& scenario) {
  std::vector<Shortfall> all;
  all.reserve(scenario.missing.size() + 1);
  for (const FindingKind kind : scenario.missing) {
    all.push_back({name_of(kind), fmt::format("expected {}, which did not turn up in {}", name_of(kind),
                                              counted(scenario.sample().runs, "run"))});
  }
  if (const auto& search = scenario.exploration;
      search && search->has_met_a_bound() && !search->bounds.allow_incomplete) {
    all.push_back({"incomplete",
                   "the search is incomplete, so it proves nothing; raise the bound that it met, or accept "
                   "that with --allow-incomplete"});
  }
  return all;
}

std::vector<std::string> error_lines(const ScenarioResult& scenario) {
  std::vector<std::string> lines;
  std::istringstream text(scenario.error);
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

std::string not_applied_reason(const ScenarioResult& scenario) {
  const bool is_of_a_log = scenario.statistics.not_applied.empty() && !scenario.campaign;
  return is_of_a_log ? "for lack of events" : "to some or all runs";
}

std::string not_applied_message(const ScenarioResult& scenario) {
  std::vector<std::string_view> kinds;
  kinds.reserve(scenario.not_applied.size());
  for (const FindingKind kind : scenario.not_applied) kinds.push_back(name_of(kind));
  return fmt::format("{}: {}", not_applied_reason(scenario), fmt::join(kinds, ", "));
}

std::string unlisted_message(std::size_t findings) {
  return fmt::format("there is no room here for {}; --json and --junit list them all",
                     counted(static_cast<std::int64_t>(findings), "more finding"));
}

std::string_view verdict_word(Status status) {
  return spelt("PASS", "WARN", "STOP", "FAIL", "ERROR")[static_cast<std::size_t>(status)];
}

std::string simulated_text(const Statistics& statistics) {
  if (statistics.simulated < std::chrono::years(1)) return to_text(Duration(statistics.simulated));
  return grouped(std::chrono::duration_cast<std::chrono::hours>(statistics.simulated).count()) + " h";
}

std::string worst_frame_text(const ScenarioResult& scenario) {
  if (!scenario.error.empty() || std::ranges::count(scenario.not_applied, FindingKind::hitch) > 0) return "";
  return to_text(scenario.statistics.worst_cost()) + " of " + to_text(scenario.budget);
}

std::string peak_memory_text(const ScenarioResult& scenario) {
  if (!scenario.error.empty() || scenario.statistics.game) return "";
  const Bytes peak = scenario.statistics.peak_memory;
  if (peak.count == 0 && std::ranges::count(scenario.not_applied, FindingKind::out_of_memory) > 0) return "";
  return to_text(peak) + (scenario.memory_ceiling ? " of " + to_text(*scenario.memory_ceiling) : "");
}

std::vector<std::string> machine_lines(const ScenarioResult& scenario) {
  std::vector<std::string> lines;
  lines.reserve(scenario.statistics.machines.size());
  for (const auto& [name, machine] : scenario.statistics.machines) {
    lines.push_back(fmt::format("{}{}: worst frame {} of {}, peak {}", name,
                                machine.platform.empty() ? "" : " on " + machine.platform,
                                to_text(machine.worst_cost()), to_text(machine.budget),
                                to_text(machine.peak_memory)));
  }
  return lines;
}

std::vector<std::string> closing_remarks(const Results& results) {
  std::vector<std::string> remarks;
  if (!results.unused_worlds.empty()) {
    remarks.push_back(fmt::format("not tested, because no scenario uses {}: {}",
                                  results.unused_worlds.size() == 1 ? "this world" : "these worlds",
                                  fmt::join(results.unused_worlds, ", ")));
  }
  if (results.shard.count > 1) {
    remarks.push_back(
        fmt::format("shard {} of {}: only the whole campaign decides `unreached` and a missing `expect`",
                    results.shard.index, results.shard.count));
  }
  if (results.is_interrupted()) remarks.emplace_back("interrupted: these results are incomplete");
  return remarks;
}

std::string totals_text(const Results& results) {
  std::string text =
      fmt::format("{} passed, {} failed", results.count(Status::passed), results.count(Status::failed));
  if (const int count = results.count(Status::warned)) text += fmt::format(", {} warned", count);
  if (const int count = results.count(Status::error)) text += fmt::format(", {} could not run", count);
  return text;
}

std::vector<std::string> story_lines(const Story& story) {
  std::size_t width = 0;
  for (const StoryLine& line : story) width = std::max(width, story_time(line.at).size());
  std::vector<std::string> lines;
  lines.reserve(story.size());
  for (const StoryLine& line : story) {
    const std::string time = line.kind == StoryLine::Kind::gap ? "" : story_time(line.at);
    lines.push_back(fmt::format("{:>{}} {} {}", time, width, story_mark(line.kind), line.text));
  }
  return lines;
}

}  // namespace levelsim
