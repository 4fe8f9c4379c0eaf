#include "sim/report/writers.h"

#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "sim/base/escape.h"
#include "sim/report/wording.h"

namespace levelsim {
namespace {

// XML cannot hold control characters or stray bytes, even escaped.
void set_attribute(pugi::xml_node node, const char* name, std::string_view text) {
  node.append_attribute(name) = printable(text).c_str();
}

void append_line(std::string& text, const std::string& line) { text += printable(line) + "\n"; }

void append_finding(std::string& text, const ScenarioResult& scenario, const FindingResult& result) {
  append_line(text, fmt::format("{} {} {}", finding_label(result), finding_title(result.found.finding),
                                how_often(scenario, result)));
  for (const std::string& line : finding_details(result)) append_line(text, "  " + line);
}

void add_problem(pugi::xml_node test, const char* element, const Shortfall& reason, const std::string& text) {
  pugi::xml_node problem = test.append_child(element);
  set_attribute(problem, "type", reason.type);
  set_attribute(problem, "message", reason.message);
  if (!text.empty()) problem.text() = text.c_str();
}

// The schema allows a test case one failure, so the first reason is its message and all are its text.
void add_failure(pugi::xml_node test, const ScenarioResult& scenario) {
  std::vector<Shortfall> reasons;
  std::string text;
  for (const FindingResult& result : scenario.findings) {
    if (!scenario.fails(result)) continue;
    reasons.push_back({name_of(result.found.finding.kind), result.headline().finding.message});
    append_finding(text, scenario, result);
  }
  for (const Shortfall& shortfall : shortfalls(scenario)) {
    reasons.push_back(shortfall);
    append_line(text, shortfall.message);
  }
  add_problem(test, "failure", reasons.front(), text);
}

std::string junit_remarks(const ScenarioResult& scenario) {
  std::string text;
  // JUnit has no outcome between a pass and a failure.
  if (scenario.status() == Status::warned) append_line(text, "WARN " + scenario.label());
  for (const FindingResult& result : scenario.findings) {
    if (!scenario.fails(result)) append_finding(text, scenario, result);
  }
  for (const std::string& line : story_lines(scenario.story)) append_line(text, line);
  if (scenario.exploration) {
    for (const std::string& line : exploration_lines(*scenario.exploration)) append_line(text, line);
  }
  for (const Remark& remark : scenario_remarks(scenario))
    append_line(text, fmt::format("{} {}", remark.label, remark.text));
  for (const std::string& note : scenario.notes) append_line(text, note);
  return text;
}

pugi::xml_node add_test_case(pugi::xml_node suite, const std::string& name) {
  pugi::xml_node test = suite.append_child("testcase");
  set_attribute(test, "classname", "levelsim");
  set_attribute(test, "name", name);
  set_attribute(test, "time", "0");
  return test;
}

void add_scenario_cases(pugi::xml_node suite, const ScenarioResult& scenario) {
  pugi::xml_node test = add_test_case(suite, scenario.label());
  const Status status = scenario.status();
  if (status == Status::error)
    add_problem(test, "error", {"bad_input", error_lines(scenario).front()}, printable_lines(scenario.error));
  if (status == Status::failed) add_failure(test, scenario);
  if (status == Status::interrupted)
    add_problem(test, "error", {"interrupted", "the campaign was interrupted"}, "");
  if (const std::string remarks = junit_remarks(scenario); !remarks.empty())
    test.append_child("system-out").text() = remarks.c_str();

  // Older schemas allow `skipped` a text and no attribute.
  for (const FindingKind kind : scenario.not_applied) {
    add_test_case(suite, fmt::format("{}: {}", scenario.label(), name_of(kind)))
        .append_child("skipped")
        .text() = ("not applied " + not_applied_reason(scenario)).c_str();
  }
}

}  // namespace

std::string junit_report(const Results& results) {
  pugi::xml_document document;
  const pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  set_attribute(declaration, "version", "1.0");
  set_attribute(declaration, "encoding", "UTF-8");
  pugi::xml_node suites = document.append_child("testsuites"), suite = suites.append_child("testsuite");

  std::size_t skipped = 0;
  for (const ScenarioResult& scenario : results.scenarios) {
    add_scenario_cases(suite, scenario);
    skipped += scenario.not_applied.size();
  }
  for (pugi::xml_node node : {suites, suite}) {
    node.append_attribute("name") = "levelsim";
    node.append_attribute("tests") = results.scenarios.size() + skipped;
    node.append_attribute("failures") = results.count(Status::failed);
    node.append_attribute("errors") = results.count(Status::interrupted) + results.count(Status::error);
    node.append_attribute("time") = 0;
  }
  suite.append_attribute("skipped") = skipped;

  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace levelsim
