#include <fmt/core.h>

#include "sim/model/text.h"
#include "sim/report/comparison_report.h"
#include "sim/report/escape.h"
#include "sim/report/wording.h"

namespace levelsim {
namespace {

std::string figure_line(const FigureChange& change) {
  constexpr auto titles = spelt("worst frame", "peak memory", "longest transition");
  const auto amount = [&](std::int64_t value) {
    return change.figure == Figure::memory ? to_text(Bytes{value}) : to_text(Duration(value));
  };
  const std::string share =
      change.before == 0
          ? ""
          : fmt::format(" ({:+.1f}%)", 100 * static_cast<double>(change.after - change.before) /
                                           static_cast<double>(change.before));
  const char* verdict = change.regressed ? "worse" : (change.after < change.before ? "better" : "tolerated");
  return fmt::format("{} {}{}: {} to {}{}", verdict, titles[static_cast<std::size_t>(change.figure)],
                     change.machine.empty() ? "" : " on " + change.machine + "'s machine",
                     amount(change.before), amount(change.after), share);
}

std::vector<std::string> comparison_lines(const ScenarioComparison& scenario) {
  std::vector<std::string> lines;
  for (const FindingResult& result : scenario.new_findings) {
    const Finding& finding = result.headline().finding;
    lines.push_back(fmt::format("new {} {}", name_of(finding.severity), finding_title(finding)));
    for (const std::string& detail : finding_details(result)) lines.push_back("  " + detail);
  }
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
    text += fmt::format("{}  {}\n", scenario.regressed() ? "FAIL" : "PASS", printable(scenario.label));
    for (const std::string& line : comparison_lines(scenario)) text += "      " + printable(line) + "\n";
  }
  for (const std::string& label : comparison.dropped)
    text += "only in the old results: " + printable(label) + "\n";
  const int failed = comparison.regressions();
  return text + fmt::format("{} passed, {} failed\n", std::ssize(comparison.scenarios) - failed, failed);
}

}  // namespace levelsim
