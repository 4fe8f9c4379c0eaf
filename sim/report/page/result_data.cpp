#include "sim/report/page/parts.h"

#include <algorithm>

#include "sim/report/snapshot.h"
#include "sim/report/wording.h"

namespace levelsim::page {
namespace {

std::string longest_load_text(const Statistics& statistics) {
  const auto& times = statistics.load_times;
  const auto longest = std::ranges::max_element(times, {}, [](const auto& load) { return load.second; });
  return longest == times.end() ? "" : to_text(longest->second);
}

std::string figures_data(const ScenarioResult& scenario) {
  const Statistics& statistics = scenario.statistics;
  std::vector<std::array<std::string, 2>> figures{{"runs", grouped(statistics.runs)},
                                                  {"simulated", simulated_text(statistics)},
                                                  {"worst frame", worst_frame_text(scenario)},
                                                  {"peak memory", peak_memory_text(scenario)},
                                                  {"longest load", longest_load_text(statistics)},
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
  for (const Remark& remark : scenario_remarks(scenario))
    add(remark.label, remark.is_warning ? "warn" : "quiet", {remark.text});
  add("worst", "quiet", worst_lines(scenario));
  add("game", "quiet", game_lines(scenario));
  if (scenario.exploration) add("explore", "quiet", exploration_lines(*scenario.exploration));
  if (scenario.findings.empty()) add("story", "quiet", story_lines(scenario.story));
  for (const Snapshot& snapshot : scenario.snapshots) add("state", "quiet", snapshot_lines(snapshot));
  for (const std::string& note : scenario.notes) add("note", "warn", {note});
  if (unlisted > 0) add("note", "warn", {unlisted_message(unlisted)});
  return json_list(remarks);
}

std::string coverage_data(const ScenarioResult& scenario) {
  if (!scenario.coverage) return "null";
  const CoverageResult& coverage = *scenario.coverage;
  std::vector<std::string> reach;
  using Texts = std::span<const std::string>;
  const auto add = [&](std::string_view kind, std::string_view verb, std::int64_t count, std::int64_t reached,
                       Texts missed, Texts met) {
    constexpr std::size_t most_named = 200;
    const auto few = [&](Texts names) { return json_texts(names.first(std::min(most_named, names.size()))); };
    if (count == 0) return;
    reach.push_back(fmt::format(R"({{"kind":"{}","verb":"{}","count":{},"reached":{},"missed":{},"met":{}}})",
                                kind, verb, count, reached, few(missed), few(met)));
  };
  const auto add_named = [&](std::string_view kind, std::string_view verb,
                             const std::map<std::string, bool>& all) {
    std::vector<std::string> missed, met;
    for (const auto& [name, was_met] : all) (was_met ? met : missed).push_back(name);
    add(kind, verb, std::ssize(all), std::ssize(met), missed, met);
  };
  for (const Landmark kind : all_of<Landmark>()) {
    const auto& [count, missed] = coverage.landmarks[kind];
    add(name_of(kind), "reached", count, count - std::ssize(missed), missed, {});
  }
  if (const std::optional<GameCoverage>& game = scenario.statistics.game) {
    add_named("button", "pressed", game->buttons);
    add_named("trigger", "walked into", game->triggers);
    add_named("background load", "interrupted", game->loads);
  }
  add_named("goal", "reached", scenario.statistics.sometimes);
  add("combination", "tried", coverage.pairs_possible, coverage.pairs_met, {}, {});

  const auto row_data = [](const CoverageResult::Row& row) {
    return fmt::format(
        "[{},{}]", json_text((row.is_fault ? "fault " : "") + std::string(row.name)),
        json_list(row.runs, [](const auto& runs) { return std::to_string(runs.value_or(-1)); }));
  };
  return fmt::format(R"({{"reach":{},"rows":{}}})", json_list(reach), json_list(coverage.rows, row_data));
}

// Each is [from, to, controls], with the control that was used most in front.
std::string ways_data(const ScenarioResult& scenario) {
  if (!scenario.statistics.game) return "[]";
  std::vector<std::string> ways;
  for (const auto& [from, targets] : scenario.statistics.game->ways) {
    for (const auto& [to, uses] : targets) {
      std::multimap<std::int64_t, std::string, std::greater<>> controls;
      for (const auto& [control, count] : uses) controls.emplace(count, control);
      ways.push_back(
          fmt::format("[{},{},{}]", json_text(from), json_text(to),
                      json_list(controls, [](const auto& entry) { return json_text(entry.second); })));
    }
  }
  return json_list(ways);
}

std::string remedy_data(const std::optional<Remedy>& remedy) {
  if (!remedy) return "null";
  return fmt::format(R"({{"kind":"{}","trigger":{},"distance":{}}})", name_of(remedy->kind),
                     json_text(remedy->trigger), coordinate(remedy->distance));
}

std::string story_line_data(const StoryLine& line) {
  return fmt::format(R"(["{}",{},{},{}])", name_of(line.kind), whole_us(line.at), json_text(line.text),
                     json_text(line.machine));
}

}  // namespace

std::string scenario_members(const ScenarioResult& scenario, std::size_t unlisted) {
  return fmt::format(R"("name":{},"status":"{}","figures":{},"remarks":{},"coverage":{},)"
                     R"("runs":{},"leadsWithSight":{},"ways":{})",
                     json_text(scenario.label()), verdict_word(scenario.status()), figures_data(scenario),
                     remarks_data(scenario, unlisted), coverage_data(scenario), scenario.statistics.runs,
                     scenario.worst.has_value(), ways_data(scenario));
}

std::string finding_members(const ScenarioResult& scenario, const FindingResult& finding) {
  const Finding& told = finding.headline().finding;
  const char* tone = scenario.fails(finding) ? "bad" : finding.expected || finding.known ? "quiet" : "warn";
  std::string message = told.message;
  for (const std::string& line : worse_lines(finding)) message += "; " + line;
  return fmt::format(
      R"("kind":"{}","subject":{},"label":"{}","tone":"{}","often":"{}","message":{},"advice":{},"commands":{},)"
      R"("peer":{},"at":{},"remedy":{},"isDoubtful":{})",
      name_of(told.kind), json_text(told.subject), finding_label(finding), tone, how_often(scenario, finding),
      json_text(message), json_text(told.advice), json_texts(repeat_lines(finding)), json_text(told.peer),
      whole_us(told.at), remedy_data(told.remedy), finding.is_doubtful());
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
