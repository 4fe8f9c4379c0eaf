#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/analysis/tune/tune.h"
#include "sim/base/escape.h"
#include "sim/base/text.h"

namespace levelsim {
namespace {

std::string findings_in(const TuneRuns& runs) {
  std::vector<std::string> kinds;
  kinds.reserve(runs.subjects.size());
  for (const auto& [kind, subjects] : runs.subjects) {
    kinds.push_back(fmt::format("{} ({}{})", name_of(kind), *subjects.begin(),
                                subjects.size() > 1 ? fmt::format(" and {} more", subjects.size() - 1) : ""));
  }
  return kinds.empty() ? "no findings" : fmt::format("{}", fmt::join(kinds, ", "));
}

// The most parts that any obstacle asks of each scene or level.
std::vector<SplitAdvice> splits_asked_for(const Tuning& tuning) {
  std::vector<SplitAdvice> splits;
  for (const LintFinding& obstacle : tuning.obstacles) {
    for (const SplitAdvice& split : obstacle.splits) {
      const auto known = std::ranges::find_if(splits, [&](const SplitAdvice& other) {
        return other.name == split.name && other.is_level == split.is_level;
      });
      if (known == splits.end()) {
        splits.push_back(split);
      } else {
        known->parts = std::max(known->parts, split.parts);
      }
    }
  }
  return splits;
}

std::vector<std::string> summary_lines(const Tuning& tuning) {
  constexpr std::size_t most_listed = 10;
  const auto runs_line = [&](const char* when, const TuneRuns& runs) {
    return fmt::format("  {} worst frame {} (budget {}), peak memory {}; {}", when, to_text(runs.worst_frame),
                       to_text(tuning.budget), to_text(runs.peak_memory), findings_in(runs));
  };
  std::vector<std::string> lines{fmt::format("{} in {} that the search had not played (seeds from {}):",
                                             tuning.cured ? "No hitch and no late scene" : "Problems remain",
                                             counted(tuning.after.runs, "run"), tuning.first_fresh_seed),
                                 runs_line("before:", tuning.before), runs_line("after: ", tuning.after)};
  if (!tuning.new_findings.empty()) {
    lines.push_back(fmt::format(
        "These settings bring new findings: {}.",
        fmt::join(std::span(tuning.new_findings).first(std::min(tuning.new_findings.size(), most_listed)),
                  ", ")));
  }
  if (tuning.lint_before + tuning.lint_after > 0)
    lines.push_back(fmt::format("`levelsim lint` has {} before and {} after.",
                                counted(static_cast<std::int64_t>(tuning.lint_before), "finding"),
                                tuning.lint_after));
  if (tuning.frame_bound)
    lines.push_back(fmt::format("Proved: no frame can take longer than {}, unless a fault is injected.",
                                to_text(*tuning.frame_bound)));
  if (tuning.climb_runs > 0) {
    lines.push_back(
        fmt::format("It could not be proved that every frame fits its budget, so `after` also has the worst "
                    "frame that a search of {} found.",
                    counted(tuning.climb_runs, "run")));
  }
  if (!tuning.missing_settings.empty())
    lines.push_back(
        fmt::format("The settings below would remove the hitches, but {} does not have them. If your own "
                    "code does this work, add them to the world file:",
                    tuning.engine));
  for (const TunedValue& value :
       std::span(tuning.missing_settings).first(std::min(tuning.missing_settings.size(), most_listed)))
    lines.push_back(fmt::format("  {}: {}", fmt::join(value.key, "."), value.value));
  if (!tuning.obstacles.empty())
    lines.emplace_back(tuning.missing_settings.empty() ? "No setting can fix this:"
                                                       : "Without them, this remains:");
  for (const LintFinding& obstacle :
       std::span(tuning.obstacles).first(std::min(tuning.obstacles.size(), most_listed)))
    lines.push_back("  " + obstacle.message + (obstacle.splits.empty() ? ". " + obstacle.advice : ""));
  const std::vector<SplitAdvice> splits = splits_asked_for(tuning);
  for (const SplitAdvice& split : std::span(splits).first(std::min(splits.size(), most_listed)))
    lines.push_back(fmt::format("Split {} {} into {} parts.", split.is_level ? "level" : "scene", split.name,
                                split.parts));
  if (std::max(splits.size(), tuning.obstacles.size()) > most_listed)
    lines.emplace_back("`levelsim lint --all` on the tuned world lists the rest.");
  if (!tuning.cured && tuning.obstacles.empty())
    lines.emplace_back(
        "Run `levelsim fuzz` or `levelsim worst` on the tuned world to see the steps that lead to what is "
        "left.");
  return lines;
}

nlohmann::ordered_json runs_json(const TuneRuns& runs) {
  nlohmann::ordered_json findings = nlohmann::ordered_json::array();
  for (const auto& [kind, subjects] : runs.subjects) {
    for (const std::string& subject : subjects)
      findings.push_back({{"kind", name_of(kind)}, {"subject", subject}});
  }
  return {{"runs", runs.runs},
          {"worst_us", runs.worst_frame / 1us},
          {"peak_memory_bytes", runs.peak_memory.count},
          {"findings", findings}};
}

}  // namespace

std::string tuned_world_text(const Tuning& tuning) {
  std::string text = "# Written by `levelsim tune`.\n";
  for (const std::string& line : summary_lines(tuning)) text += "# " + printable(line) + "\n";
  return text + tuning.yaml;
}

std::string tuning_text(const Tuning& tuning) {
  constexpr std::size_t most_changes = 20;
  std::string text = fmt::format(
      "Tried {} of settings in {}; {}\n", counted(tuning.settings_tried, "combination"),
      counted(tuning.runs_played, "run"),
      tuning.changes.empty() ? "nothing to change" : counted(std::ssize(tuning.changes), "change"));
  for (const TunedValue& change :
       std::span(tuning.changes).first(std::min(tuning.changes.size(), most_changes)))
    text += fmt::format("  {}: {}\n", fmt::join(change.key, "."), change.value);
  if (tuning.changes.size() > most_changes)
    text += fmt::format("  and {} more\n", tuning.changes.size() - most_changes);
  for (const std::string& line : summary_lines(tuning)) text += line + "\n";
  return text;
}

std::string tuning_json(const Tuning& tuning) {
  using Json = nlohmann::ordered_json;
  Json json{{"format", 1},
            {"cured", tuning.cured},
            {"changes", Json::array()},
            {"first_fresh_seed", tuning.first_fresh_seed},
            {"before", runs_json(tuning.before)},
            {"after", runs_json(tuning.after)},
            {"bound_us", tuning.frame_bound
                             ? Json(std::chrono::ceil<std::chrono::microseconds>(*tuning.frame_bound).count())
                             : Json()},
            {"climb_runs", tuning.climb_runs},
            {"new_findings", tuning.new_findings},
            {"missing_settings", Json::array()},
            {"obstacles", Json::array()},
            {"splits", Json::array()},
            {"settings_tried", tuning.settings_tried},
            {"runs_played", tuning.runs_played}};
  for (const TunedValue& change : tuning.changes) {
    json["changes"].push_back({{"key", change.key},
                               {"value", change.value},
                               {"was", change.was.empty() ? Json() : Json(change.was)},
                               {"reason", change.reason}});
  }
  for (const TunedValue& value : tuning.missing_settings)
    json["missing_settings"].push_back({{"key", value.key}, {"value", value.value}});
  for (const LintFinding& obstacle : tuning.obstacles) json["obstacles"].push_back(obstacle.message);
  for (const SplitAdvice& split : splits_asked_for(tuning))
    json["splits"].push_back({{split.is_level ? "level" : "scene", split.name}, {"parts", split.parts}});
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace levelsim
