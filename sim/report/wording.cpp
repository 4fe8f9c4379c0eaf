#include "sim/report/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/model/text.h"

namespace levelsim {
namespace {

std::int64_t all_runs(const ScenarioResult& scenario) {
  return scenario.statistics.runs + static_cast<std::int64_t>(scenario.saved_replays.size());
}

std::string story_time(Time time) {
  const auto milliseconds = std::chrono::round<std::chrono::milliseconds>(time.time_since_epoch()).count();
  return fmt::format("{}.{:03} s", milliseconds / 1000, milliseconds % 1000);
}

std::string_view story_mark(StoryLine::Kind kind) {
  if (kind == StoryLine::Kind::step) return ">";
  return kind == StoryLine::Kind::finding ? "!" : " ";
}

}  // namespace

std::string grouped(std::int64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::int64_t number, std::string_view thing) {
  return fmt::format("{} {}{}", grouped(number), thing, number == 1 ? "" : "s");
}

std::string finding_title(const Finding& finding) {
  return fmt::format("{} ({})", name_of(finding.kind), finding.subject);
}

std::string how_often(const ScenarioResult& scenario, const FindingResult& finding) {
  return fmt::format("in {} of {}", grouped(finding.count), counted(all_runs(scenario), "run"));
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
  if (!headline.finding.advice.empty()) lines.push_back(headline.finding.advice);
  for (std::string& line : repeat_lines(finding)) lines.push_back(std::move(line));
  for (const std::string& line : story_lines(headline.story)) lines.push_back("  " + line);
  return lines;
}

std::string missing_message(const ScenarioResult& scenario, FindingKind kind) {
  return fmt::format("expected {}, which did not turn up in {}", name_of(kind),
                     counted(all_runs(scenario), "run"));
}

std::string not_applied_message(const ScenarioResult& scenario) {
  std::vector<std::string_view> kinds;
  kinds.reserve(scenario.not_applied.size());
  for (const FindingKind kind : scenario.not_applied) kinds.push_back(name_of(kind));
  return fmt::format("for lack of events: {}", fmt::join(kinds, ", "));
}

std::string unlisted_message(std::size_t findings) {
  return fmt::format("there is no room here for {}; --json and --junit list them all",
                     counted(static_cast<std::int64_t>(findings), "more finding"));
}

std::string_view verdict_word(Status status) {
  return spelt("PASS", "STOP", "FAIL")[static_cast<std::size_t>(status)];
}

std::string simulated_text(const Statistics& statistics) {
  if (statistics.simulated < std::chrono::years(1)) return to_text(Duration(statistics.simulated));
  return grouped(std::chrono::duration_cast<std::chrono::hours>(statistics.simulated).count()) + " h";
}

std::string worst_frame_text(const ScenarioResult& scenario) {
  if (std::ranges::count(scenario.not_applied, FindingKind::hitch) > 0) return "";
  return to_text(scenario.statistics.worst_cost()) + " of " + to_text(scenario.budget);
}

std::string peak_memory_text(const ScenarioResult& scenario) {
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
  if (results.shard.count > 1) {
    remarks.push_back(
        fmt::format("shard {} of {}: only the whole campaign decides `unreached` and a missing `expect`",
                    results.shard.index, results.shard.count));
  }
  if (results.is_interrupted()) remarks.emplace_back("interrupted: these results are incomplete");
  return remarks;
}

std::string totals_text(const Results& results) {
  return fmt::format("{} passed, {} failed", results.count(Status::passed), results.count(Status::failed));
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
