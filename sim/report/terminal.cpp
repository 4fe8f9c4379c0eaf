#include "sim/report/writers.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/base/escape.h"
#include "sim/base/text.h"
#include "sim/report/cause_groups.h"
#include "sim/report/snapshot.h"
#include "sim/report/wording.h"

namespace levelsim {
namespace {

enum class Ink : std::uint8_t { faint = 2, red = 31, green = 32, yellow = 33 };

constexpr int causes_shown_of_a_kind = 5;
constexpr std::size_t subjects_shown_of_a_cause = 8;

std::string inked(std::string_view text, Ink ink, const TerminalStyle& style) {
  return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text) : std::string(text);
}

std::string status_word(Status status, const TerminalStyle& style) {
  const Ink ink = status == Status::passed ? Ink::green : status >= Status::failed ? Ink::red : Ink::yellow;
  return inked(verdict_word(status), ink, style);
}

std::string verdict_line(const ScenarioResult& scenario, const TerminalStyle& style) {
  const Statistics& statistics = scenario.statistics;
  std::string name = printable(scenario.label());
  if (!scenario.error.empty()) return status_word(Status::error, style) + " " + name + "\n";
  name.append(style.name_width - std::min(style.name_width, text_width(name)), ' ');
  std::string line = fmt::format("{}  {}  {:>6} {:<4}  {:>8} simulated",
                                 status_word(scenario.status(), style), name, grouped(statistics.runs),
                                 statistics.runs == 1 ? "run" : "runs", simulated_text(statistics));
  if (const std::string frame = worst_frame_text(scenario); !frame.empty())
    line += fmt::format("  worst frame {:<25}", frame);
  if (!peak_memory_text(scenario).empty()) line += "  peak memory " + to_text(statistics.peak_memory);
  if (scenario.layout_assumed) line += "  " + inked("(assumed layout)", Ink::yellow, style);
  return line.erase(line.find_last_not_of(' ') + 1) + "\n";
}

std::string remark_line(std::string_view label, Ink ink, std::string_view text, const TerminalStyle& style) {
  return fmt::format("      {} {}\n", inked(label, ink, style), printable(text));
}

std::string finding_lines(const ScenarioResult& scenario, const FindingResult& result,
                          const TerminalStyle& style) {
  const Finding& finding = result.headline().finding;
  const bool is_brief = result.expected || result.known;
  const Ink ink = is_brief ? Ink::faint : scenario.fails(result) ? Ink::red : Ink::yellow;
  std::string text = remark_line(finding_label(result), ink,
                                 finding_title(finding) + " " + how_often(scenario, result), style);
  for (const std::string& line : is_brief ? std::vector{finding.message} : finding_details(result))
    text += "        " + printable(line) + "\n";
  return text;
}

// The findings of a group after its first, each with its figure if it has one.
std::string same_cause_line(const CauseGroup& group) {
  std::vector<std::string> subjects;
  for (const FindingResult* result : std::span(group).subspan(1)) {
    subjects.push_back(result->found.finding.subject +
                       (result->amount > 0s ? " (" + to_text(result->amount) + ")" : ""));
  }
  return fmt::format("        {} more have the same cause: {}{}\n", grouped(std::ssize(subjects)),
                     printable(first_few(subjects, subjects_shown_of_a_cause)),
                     subjects.size() > subjects_shown_of_a_cause ? "; --html and --json list them all" : "");
}

std::string all_finding_lines(const ScenarioResult& scenario, const TerminalStyle& style) {
  std::string text;
  EnumMap<FindingKind, int> causes;
  EnumMap<FindingKind, std::int64_t> left_out;
  bool was_doubtful = false;
  for (const CauseGroup& group : groups_by_cause(scenario)) {
    const FindingResult& first = *group.front();
    if (++causes[first.found.finding.kind] > causes_shown_of_a_kind) {
      left_out[first.found.finding.kind] += std::ssize(group);
      continue;
    }
    if (first.is_doubtful() && !std::exchange(was_doubtful, true))
      text += fmt::format("      {}\n", doubtful_heading);
    text += finding_lines(scenario, first, style) + (group.size() > 1 ? same_cause_line(group) : "");
  }
  for (const FindingKind kind : all_of<FindingKind>()) {
    if (left_out[kind] == 0) continue;
    text += fmt::format("      and {} of the kind {}; --html and --json list them all\n",
                        counted(left_out[kind], "more finding"), name_of(kind));
  }
  return text;
}

}  // namespace

std::string scenario_summary(const ScenarioResult& scenario, const TerminalStyle& style) {
  std::string text;
  for (const std::string& line : story_lines(scenario.story)) text += "  " + printable(line) + "\n";
  if (!text.empty()) text += "\n";
  for (const Snapshot& snapshot : scenario.snapshots) {
    for (const std::string& line : snapshot_lines(snapshot)) text += printable(line) + "\n";
    text += "\n";
  }
  text += verdict_line(scenario, style);
  for (const Remark& remark : scenario_remarks(scenario))
    text += remark_line(remark.label, remark.is_warning ? Ink::yellow : Ink::faint, remark.text, style);
  for (const std::string& line : worst_lines(scenario)) text += "      " + printable(line) + "\n";
  text += all_finding_lines(scenario, style);
  for (const Shortfall& shortfall : shortfalls(scenario))
    text += remark_line("error", Ink::red, shortfall.message, style);
  if (!scenario.not_applied.empty())
    text += remark_line("not applied", Ink::yellow, not_applied_message(scenario), style);
  if (scenario.exploration) {
    std::string_view indent = "      ";
    for (const std::string& line : exploration_lines(*scenario.exploration)) {
      text += fmt::format("{}{}\n", indent, printable(line));
      indent = "        ";
    }
  }
  for (const std::string& note : scenario.notes) text += remark_line("note", Ink::yellow, note, style);
  for (const std::string& line : game_lines(scenario, style.coverage))
    text += "      " + printable(line) + "\n";
  for (const std::string& line : coverage_lines(scenario, style.coverage)) {
    text += (line.empty() ? "" : "      ") + line + "\n";
  }
  return text;
}

std::string closing_summary(const Results& results, const TerminalStyle& style) {
  std::string text = aligned_table(platform_table(results));
  if (!text.empty()) text = "\n" + text + "\n";
  for (const std::string& remark : closing_remarks(results))
    text += inked(printable(remark), Ink::yellow, style) + "\n";
  return text + totals_text(results) + "\n";
}

}  // namespace levelsim
