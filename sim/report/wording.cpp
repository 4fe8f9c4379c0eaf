#include "sim/report/wording.h"

#include <fmt/format.h>

#include <algorithm>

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

std::vector<std::string> finding_details(const FindingResult& finding) {
  const Occurrence& headline = finding.headline();
  std::vector<std::string> lines{headline.finding.message};
  if (!headline.finding.advice.empty()) lines.push_back(headline.finding.advice);
  if (finding.shrunk) {
    const bool shorter = finding.shrunk->steps < finding.found.steps;
    lines.push_back(fmt::format("{} {}: {}", shorter ? "shrunk to" : "saved with",
                                counted(finding.shrunk->steps, "step"), finding.shrunk->repeat));
  }
  const std::string_view lead = finding.shrunk ? "repeat as found" : "repeat";
  lines.push_back(fmt::format("{}: {}", lead, finding.found.repeat));
  return lines;
}

std::string missing_message(const ScenarioResult& scenario, FindingKind kind) {
  return fmt::format("expected {}, which did not turn up in {}", name_of(kind),
                     counted(all_runs(scenario), "run"));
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
