#include "sim/report/junit.h"

#include <fmt/format.h>

#include "sim/report/escape.h"
#include "sim/report/explore_text.h"
#include "sim/report/wording.h"

namespace levelsim {
namespace {

std::string finding_paragraph(const ScenarioResult& scenario, const FindingResult& result) {
  const Finding& finding = result.found.finding;
  std::string text = fmt::format("{} {} {}\n", finding_label(result), xml_text(finding_title(finding)),
                                 how_often(scenario, result));
  for (const std::string& line : finding_details(result)) text += "  " + xml_text(line) + "\n";
  return text;
}

// The schema allows a test case one failure, so the first reason is its message and all are its text.
std::string test_case_body(const ScenarioResult& scenario) {
  std::string type, message, failures, remarks;
  const auto add_failure = [&](FindingKind kind, const std::string& reason, const std::string& paragraph) {
    if (failures.empty()) {
      type = name_of(kind);
      message = xml_text(reason);
    }
    failures += paragraph;
  };
  for (const FindingResult& result : scenario.findings) {
    const Finding& finding = result.headline().finding;
    if (scenario.fails(result)) {
      add_failure(finding.kind, finding.message, finding_paragraph(scenario, result));
    } else {
      remarks += finding_paragraph(scenario, result);
    }
  }
  for (const FindingKind kind : scenario.missing) {
    const std::string reason = missing_message(scenario, kind);
    add_failure(kind, reason, reason + "\n");
  }
  for (const std::string& line : story_lines(scenario.story)) remarks += xml_text(line) + "\n";
  if (scenario.exploration) {
    for (const std::string& line : exploration_lines(*scenario.exploration)) remarks += xml_text(line) + "\n";
  }
  for (const std::string& line : machine_lines(scenario)) remarks += "machine " + xml_text(line) + "\n";
  for (const std::string& note : scenario.notes) remarks += xml_text(note) + "\n";

  std::string body;
  if (!failures.empty()) {
    body = fmt::format("      <failure type=\"{}\" message=\"{}\">{}</failure>\n", type, message, failures);
  } else if (scenario.interrupted) {
    body = "      <error type=\"interrupted\" message=\"the campaign was interrupted\"/>\n";
  }
  if (!remarks.empty()) body += "      <system-out>" + remarks + "</system-out>\n";
  return body;
}

std::string test_case(const std::string& name, const std::string& body) {
  return fmt::format("    <testcase classname=\"levelsim\" name=\"{}\" time=\"0\">\n{}    </testcase>\n",
                     xml_text(name), body);
}

}  // namespace

std::string junit_report(const Results& results) {
  std::string cases;
  std::size_t skipped = 0;
  for (const ScenarioResult& scenario : results.scenarios) {
    cases += test_case(scenario.label(), test_case_body(scenario));
    // Older schemas allow `skipped` a text and no attribute.
    for (const FindingKind kind : scenario.not_applied) {
      cases += test_case(fmt::format("{}: {}", scenario.label(), name_of(kind)),
                         "      <skipped>not applied: the log has no events for this check</skipped>\n");
    }
    skipped += scenario.not_applied.size();
  }
  const std::string counts = fmt::format(R"(name="levelsim" tests="{}" failures="{}" errors="{}" time="0")",
                                         results.scenarios.size() + skipped, results.count(Status::failed),
                                         results.count(Status::interrupted));
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0} skipped=\"{1}\">\n"
      "{2}  </testsuite>\n</testsuites>\n",
      counts, skipped, cases);
}

}  // namespace levelsim
