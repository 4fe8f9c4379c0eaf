#include "sim/report/terminal.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/model/text.h"
#include "sim/report/escape.h"
#include "sim/report/explore_text.h"
#include "sim/report/wording.h"
#include "sim/report/worst_text.h"

namespace levelsim {
namespace {

enum class Ink : std::uint8_t { faint = 2, red = 31, green = 32, yellow = 33 };

// A world that is late everywhere has a finding for each scene, and the first few say it all.
constexpr int findings_shown_of_a_kind = 5;

std::string inked(std::string_view text, Ink ink, const TerminalStyle& style) {
  return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text) : std::string(text);
}

std::string status_word(Status status, const TerminalStyle& style) {
  if (status == Status::passed) return inked("PASS", Ink::green, style);
  return status == Status::failed ? inked("FAIL", Ink::red, style) : inked("STOP", Ink::yellow, style);
}

std::string verdict_line(const ScenarioResult& scenario, const TerminalStyle& style) {
  const Statistics& statistics = scenario.statistics;
  std::string name = printable(scenario.name);
  name.append(style.name_width - std::min(style.name_width, text_width(name)), ' ');
  const std::string simulated =
      statistics.simulated < std::chrono::years(1)
          ? to_text(Duration(statistics.simulated))
          : grouped(std::chrono::duration_cast<std::chrono::hours>(statistics.simulated).count()) + " h";
  return fmt::format("{}  {}  {:>6} {:<4}  {:>8} simulated  worst frame {:>7} of {:<7}  peak {}\n",
                     status_word(scenario.status(), style), name, grouped(statistics.runs),
                     statistics.runs == 1 ? "run" : "runs", simulated, to_text(statistics.worst_cost()),
                     to_text(scenario.budget), to_text(statistics.peak_memory));
}

std::string finding_lines(const ScenarioResult& scenario, const FindingResult& result,
                          const TerminalStyle& style) {
  const Finding& finding = result.headline().finding;
  const std::string title = printable(finding_title(finding)) + " " + how_often(scenario, result);
  if (result.expected) {
    return fmt::format("      {} {}\n        {}\n", inked("expected", Ink::faint, style), title,
                       printable(finding.message));
  }
  const Ink ink = scenario.fails(result) ? Ink::red : Ink::yellow;
  std::string text = fmt::format("      {} {}\n", inked(name_of(finding.severity), ink, style), title);
  for (const std::string& line : finding_details(result)) text += "        " + printable(line) + "\n";
  return text;
}

std::string all_finding_lines(const ScenarioResult& scenario, const TerminalStyle& style) {
  std::string text;
  EnumMap<FindingKind, int> seen;
  for (const FindingResult& result : scenario.findings) {
    if (++seen[result.found.finding.kind] <= findings_shown_of_a_kind)
      text += finding_lines(scenario, result, style);
  }
  for (const FindingKind kind : all_of<FindingKind>()) {
    if (seen[kind] <= findings_shown_of_a_kind) continue;
    text += fmt::format("      and {} more of the kind {}; --json and --junit list them all\n",
                        seen[kind] - findings_shown_of_a_kind, name_of(kind));
  }
  return text;
}

}  // namespace

std::string scenario_summary(const ScenarioResult& scenario, const TerminalStyle& style) {
  std::string text;
  for (const std::string& line : story_lines(scenario.story)) text += "  " + printable(line) + "\n";
  if (!text.empty()) text += "\n";
  text += verdict_line(scenario, style);
  for (const std::string& line : worst_lines(scenario)) text += "      " + printable(line) + "\n";
  text += all_finding_lines(scenario, style);
  for (const FindingKind kind : scenario.missing) {
    text += fmt::format("      {} {}\n", inked("error", Ink::red, style), missing_message(scenario, kind));
  }
  if (scenario.exploration) {
    std::string_view indent = "      ";
    for (const std::string& line : exploration_lines(*scenario.exploration)) {
      text += fmt::format("{}{}\n", indent, printable(line));
      indent = "        ";
    }
  }
  for (const std::string& note : scenario.notes) {
    text += fmt::format("      {} {}\n", inked("note", Ink::yellow, style), printable(note));
  }
  for (const std::string& line : coverage_lines(scenario, style.coverage)) {
    text += (line.empty() ? "" : "      ") + line + "\n";
  }
  return text;
}

std::string closing_summary(const Results& results, const TerminalStyle& style) {
  std::string text;
  if (results.shard.count > 1) {
    text +=
        fmt::format("shard {} of {}: only the whole campaign decides `unreached` and a missing `expect`\n",
                    results.shard.index, results.shard.count);
  }
  if (std::ranges::any_of(results.scenarios, &ScenarioResult::interrupted)) {
    text += inked("interrupted", Ink::yellow, style) + ": these results are incomplete\n";
  }
  return text +
         fmt::format("{} passed, {} failed\n", results.count(Status::passed), results.count(Status::failed));
}

}  // namespace levelsim
