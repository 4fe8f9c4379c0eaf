#include "sim/report/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "sim/base/text.h"

namespace levelsim {
namespace {

std::string_view story_mark(StoryLine::Kind kind) {
  if (kind == StoryLine::Kind::step) return ">";
  if (kind == StoryLine::Kind::log) return "#";
  return kind == StoryLine::Kind::finding ? "!" : " ";
}

std::string assumed_layout_text(const ScenarioResult& scenario) {
  const bool can_be_played = scenario.engine == "godot4" || scenario.engine == "unity";
  return fmt::format(
      "most of this world's layout is assumed, so this verdict says little about your game; {}",
      can_be_played ? "to test the game itself, run `levelsim fuzz --game FOLDER`"
                    : "correct the places in the world file, and then remove `layout.assumed`");
}

std::string load_times_text(const ScenarioResult& scenario) {
  constexpr std::size_t most_shown = 3;
  std::multimap<Duration, std::string, std::greater<>> by_time;
  for (const auto& [level, time] : scenario.statistics.load_times) by_time.emplace(time, level);
  std::vector<std::string> times;
  for (const auto& [time, level] : by_time) times.push_back(fmt::format("{} for {}", to_text(time), level));
  return fmt::format("at most {}{}", first_few(times, most_shown),
                     scenario.load_time_limit ? " (limit " + to_text(*scenario.load_time_limit) + ")" : "");
}

}  // namespace

std::string moment_text(Time time) {
  const auto milliseconds = std::chrono::round<std::chrono::milliseconds>(time.time_since_epoch()).count();
  return fmt::format("{}.{:03} s", milliseconds / 1000, milliseconds % 1000);
}

std::string first_few(const std::vector<std::string>& names, std::size_t most) {
  const std::size_t shown = std::min(most, names.size());
  const auto rest = static_cast<std::int64_t>(names.size() - shown);
  return fmt::format("{}{}", fmt::join(std::span(names).first(shown), ", "),
                     rest > 0 ? " and " + grouped(rest) + " more" : "");
}

std::string cost_text(Duration cost, Duration budget) {
  if (cost <= budget || to_text(cost) != to_text(budget))
    return fmt::format("{} (budget {})", to_text(cost), to_text(budget));
  return fmt::format("{} ({} over budget)", to_text(cost), to_text(cost - budget));
}

std::string memory_text(Bytes bytes, std::optional<Bytes> ceiling) {
  return to_text(bytes) + (ceiling ? " (limit " + to_text(*ceiling) + ")" : "");
}

std::string finding_title(const Finding& finding) {
  return fmt::format("{} ({})", name_of(finding.kind), finding.subject);
}

std::string how_often(const ScenarioResult& scenario, const FindingResult& finding) {
  return fmt::format("in {} of {}", grouped(finding.count), counted(scenario.sample().runs, "run"));
}

std::vector<const FindingResult*> failing_first(const ScenarioResult& scenario) {
  std::vector<const FindingResult*> findings;
  findings.reserve(scenario.findings.size());
  for (const FindingResult& finding : scenario.findings) findings.push_back(&finding);
  std::ranges::stable_sort(findings, {}, [&](const FindingResult* finding) {
    return std::pair(!scenario.fails(*finding), finding->is_doubtful());
  });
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
    lines.push_back((finding.shrunk ? "repeat the whole run: " : "repeat: ") + found.repeat);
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
    lines.push_back(finding.found.finding.subject + " is worse than in the baseline; " +
                    figure_change_text(change));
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
    all.push_back(
        {"incomplete",
         "the search hit a limit before it had tried everything, so it proves nothing; raise the limit named "
         "below, or accept a partial search with --allow-incomplete"});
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
  return is_of_a_log ? "to this log, which lacks the events that these checks need"
                     : "to some or all runs, which these checks cannot judge";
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
  return cost_text(scenario.statistics.worst_cost(), scenario.budget);
}

std::string peak_memory_text(const ScenarioResult& scenario) {
  if (!scenario.error.empty() || scenario.statistics.game) return "";
  const Bytes peak = scenario.statistics.peak_memory;
  if (peak.count == 0 && std::ranges::count(scenario.not_applied, FindingKind::out_of_memory) > 0) return "";
  return memory_text(peak, scenario.memory_ceiling);
}

std::vector<Remark> scenario_remarks(const ScenarioResult& scenario) {
  std::vector<Remark> remarks;
  if (scenario.layout_assumed && scenario.error.empty())
    remarks.push_back({"note", assumed_layout_text(scenario), true});
  for (const auto& [name, machine] : scenario.statistics.machines) {
    remarks.push_back({"machine", fmt::format("{}{}: worst frame {}, peak memory {}", name,
                                              machine.platform.empty() ? "" : " on " + machine.platform,
                                              cost_text(machine.worst_cost(), machine.budget),
                                              to_text(machine.peak_memory))});
  }
  if (!scenario.statistics.load_times.empty()) remarks.push_back({"load time", load_times_text(scenario)});
  return remarks;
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
        fmt::format("shard {} of {}: `levelsim merge` must join all the shards to tell whether a goal was "
                    "never reached or an expected finding is missing",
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
  for (const StoryLine& line : story) width = std::max(width, moment_text(line.at).size());
  std::vector<std::string> lines;
  lines.reserve(story.size());
  for (const StoryLine& line : story) {
    const std::string time = line.kind == StoryLine::Kind::gap ? "" : moment_text(line.at);
    lines.push_back(fmt::format("{:>{}} {} {}", time, width, story_mark(line.kind), line.text));
  }
  return lines;
}

}  // namespace levelsim
