#include <fmt/core.h>

#include <algorithm>

#include "sim/base/escape.h"
#include "sim/base/text.h"
#include "sim/report/wording.h"
#include "sim/report/writers.h"

namespace levelsim {
namespace {

std::string figure_line(const FigureChange& change) {
  const char* verdict =
      change.regressed ? "worse" : (change.after < change.before ? "better" : "within tolerance");
  return fmt::format("{} {}", verdict, figure_change_text(change));
}

std::vector<std::string> comparison_lines(const ScenarioComparison& scenario) {
  std::vector<std::string> lines;
  const auto add_finding = [&](std::string_view change, const FindingResult& result) {
    const Finding& finding = result.headline().finding;
    lines.push_back(fmt::format("{} {} {}", change, name_of(finding.severity), finding_title(finding)));
    for (const std::string& detail : finding_details(result)) lines.push_back("  " + detail);
  };
  for (const FindingResult& result : scenario.new_findings) add_finding("new", result);
  for (const FindingResult& result : scenario.worse_findings) add_finding("worse", result);
  for (const FindingKind kind : scenario.newly_missing)
    lines.push_back(fmt::format("expected {}, which did not turn up", name_of(kind)));
  for (const FigureChange& change : scenario.figures) {
    if (change.before != change.after) lines.push_back(figure_line(change));
  }
  for (const FindingIdentity& gone : scenario.gone_findings)
    lines.push_back(fmt::format("gone {} ({})", name_of(gone.kind), gone.subject));
  for (const std::string& note : scenario.notes) lines.push_back("note " + note);
  return lines;
}

}  // namespace

std::string comparison_text(const Comparison& comparison) {
  std::string text;
  for (const ScenarioComparison& scenario : comparison.scenarios) {
    text += fmt::format("{}  {}\n", verdict_word(scenario.status()), printable(scenario.label));
    for (const std::string& line : comparison_lines(scenario)) text += "      " + printable(line) + "\n";
  }
  for (const std::string& label : comparison.dropped)
    text += "only in the old results: " + printable(label) + "\n";
  const auto count = [&](Status status) {
    return std::ranges::count(comparison.scenarios, status, &ScenarioComparison::status);
  };
  text += fmt::format("{} passed, {} failed", count(Status::passed), count(Status::failed));
  return text + (count(Status::warned) > 0 ? fmt::format(", {} warned\n", count(Status::warned)) : "\n");
}

}  // namespace levelsim
