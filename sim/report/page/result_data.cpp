#include "sim/report/page/parts.h"

#include <algorithm>

#include "sim/report/wording.h"

namespace levelsim::page {
namespace {

std::string figures_data(const ScenarioResult& scenario) {
  const Statistics& statistics = scenario.statistics;
  std::vector<std::array<std::string, 2>> figures{{"runs", grouped(statistics.runs)},
                                                  {"simulated", simulated_text(statistics)},
                                                  {"worst frame", worst_frame_text(scenario)},
                                                  {"peak memory", peak_memory_text(scenario)},
                                                  {"platform", scenario.platform}};
  std::erase_if(figures, [](const auto& figure) { return figure[1].empty(); });
  return json_list(figures, [](const auto& figure) { return json_texts(figure); });
}

std::string remarks_data(const ScenarioResult& scenario, std::size_t unlisted) {
  std::vector<std::string> remarks;
  const auto add = [&](std::string_view label, std::string_view tone, const std::vector<std::string>& lines) {
    if (lines.empty()) return;
    remarks.push_back(fmt::format(R"(["{}","{}",{}])", label, tone, json_texts(lines)));
  };
  add("error", "bad", error_lines(scenario));
  for (const Shortfall& shortfall : shortfalls(scenario)) add("error", "bad", {shortfall.message});
  if (!scenario.not_applied.empty()) add("not applied", "warn", {not_applied_message(scenario)});
  for (const std::string& line : machine_lines(scenario)) add("machine", "quiet", {line});
  add("worst", "quiet", worst_lines(scenario));
  add("game", "quiet", game_lines(scenario));
  if (scenario.exploration) add("explore", "quiet", exploration_lines(*scenario.exploration));
  if (scenario.findings.empty()) add("story", "quiet", story_lines(scenario.story));
  for (const std::string& note : scenario.notes) add("note", "warn", {note});
  if (unlisted > 0) add("note", "warn", {unlisted_message(unlisted)});
  return json_list(remarks);
}

std::string coverage_data(const ScenarioResult& scenario) {
  if (!scenario.coverage) return "null";
  const CoverageResult& coverage = *scenario.coverage;
  std::vector<std::string> reach;
  const auto add = [&](std::string_view kind, std::int64_t count, std::int64_t reached,
                       std::span<const std::string> missed) {
    constexpr std::size_t most_named = 100;
    if (count == 0) return;
    reach.push_back(fmt::format(R"({{"kind":"{}","count":{},"reached":{},"missed":{}}})", kind, count,
                                reached, json_texts(missed.first(std::min(most_named, missed.size())))));
  };
  for (const Landmark kind : all_of<Landmark>()) {
    const auto& [count, missed] = coverage.landmarks[kind];
    add(name_of(kind), count, count - std::ssize(missed), missed);
  }
  std::vector<std::string> unmet;
  for (const auto& [name, held] : scenario.statistics.sometimes) {
    if (!held) unmet.push_back(name);
  }
  const std::int64_t goals = std::ssize(scenario.statistics.sometimes);
  add("goal", goals, goals - std::ssize(unmet), unmet);
  add("pair", coverage.pairs_possible, coverage.pairs_met, {});

  const auto row_data = [](const CoverageResult::Row& row) {
    return fmt::format(
        "[{},{}]", json_text((row.is_fault ? "fault " : "") + std::string(row.name)),
        json_list(row.runs, [](const auto& runs) { return std::to_string(runs.value_or(-1)); }));
  };
  return fmt::format(R"({{"reach":{},"rows":{}}})", json_list(reach), json_list(coverage.rows, row_data));
}

std::string story_line_data(const StoryLine& line) {
  return fmt::format(R"(["{}",{},{}])", name_of(line.kind), whole_us(line.at), json_text(line.text));
}

}  // namespace

std::string scenario_members(const ScenarioResult& scenario, std::size_t unlisted) {
  return fmt::format(R"("name":{},"status":"{}","figures":{},"remarks":{},"coverage":{})",
                     json_text(scenario.label()), verdict_word(scenario.status()), figures_data(scenario),
                     remarks_data(scenario, unlisted), coverage_data(scenario));
}

std::string finding_members(const ScenarioResult& scenario, const FindingResult& finding) {
  const Finding& told = finding.headline().finding;
  const char* tone = scenario.fails(finding) ? "bad" : finding.expected || finding.known ? "quiet" : "warn";
  std::string message = told.message;
  for (const std::string& line : worse_lines(finding)) message += "; " + line;
  return fmt::format(
      R"("kind":"{}","subject":{},"label":"{}","tone":"{}","often":"{}","message":{},"advice":{},"commands":{},)"
      R"("peer":{},"at":{})",
      name_of(told.kind), json_text(told.subject), finding_label(finding), tone, how_often(scenario, finding),
      json_text(message), json_text(told.advice), json_texts(repeat_lines(finding)), json_text(told.peer),
      whole_us(told.at));
}

std::string story_data(const Story& story, std::size_t room) {
  auto first = story.begin(), last = story.end();
  const auto moment = std::ranges::find(story, StoryLine::Kind::finding, &StoryLine::kind);
  std::size_t size = json_list(story, story_line_data).size();
  while (size > room && first != last) {
    // What led up to a finding says more than what followed it.
    const bool drops_last = 3 * (last - moment - 1) > moment - first;
    size -= story_line_data(drops_last ? *--last : *first++).size() + 1;
  }
  Story kept(first, last);
  if (first != story.begin() && first != last)
    kept.insert(kept.begin(), {StoryLine::Kind::gap, {}, "(earlier lines)"});
  return json_list(kept, story_line_data);
}

}  // namespace levelsim::page
