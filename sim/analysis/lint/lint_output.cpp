#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "sim/analysis/lint/lint.h"
#include "sim/base/text.h"

namespace levelsim {

std::string lint_text(const LintReport& report, bool all) {
  constexpr int most_of_a_rule = 10;
  std::string text;
  for (const LintRule rule : all_of<LintRule>()) {
    int count = 0;
    for (const Severity severity : {Severity::error, Severity::warning}) {
      for (const LintFinding& finding : report.findings) {
        if (finding.rule != rule || finding.severity != severity || (++count > most_of_a_rule && !all))
          continue;
        text += fmt::format("{}: {} ({})\n  {}\n  {}\n", name_of(severity), name_of(rule), finding.subject,
                            finding.message, finding.advice);
      }
    }
    if (count > most_of_a_rule && !all)
      text += fmt::format("and {} more {} findings; --all lists them\n", grouped(count - most_of_a_rule),
                          name_of(rule));
  }
  const std::int64_t errors = std::ranges::count(report.findings, Severity::error, &LintFinding::severity);
  return text + fmt::format("{} {} on {}, for {} at a speed of {}: {}, {}\n", report.status(), report.world,
                            report.platform, counted(report.players, "player"), report.top_speed,
                            counted(errors, "error"),
                            counted(std::ssize(report.findings) - errors, "warning"));
}

std::string lint_json(const LintReport& report) {
  using Json = nlohmann::ordered_json;
  Json findings = Json::array();
  for (const LintFinding& finding : report.findings) {
    Json& entry = findings.emplace_back(Json{{"rule", name_of(finding.rule)},
                                             {"severity", name_of(finding.severity)},
                                             {"subject", finding.subject},
                                             {"message", finding.message},
                                             {"advice", finding.advice}});
    if (finding.distance) entry["distance"] = *finding.distance;
    if (finding.time) entry["over_us"] = std::chrono::ceil<std::chrono::microseconds>(*finding.time).count();
    if (finding.memory) entry["over_bytes"] = finding.memory->count;
    for (const SplitAdvice& split : finding.splits)
      entry["splits"].push_back({{split.is_level ? "level" : "scene", split.name}, {"parts", split.parts}});
  }
  const Json all{{"format", 1},
                 {"passed", report.passed()},
                 {"verdict", report.status()},
                 {"world", report.world},
                 {"platform", report.platform},
                 {"players", report.players},
                 {"top_speed", report.top_speed},
                 {"findings", findings}};
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace levelsim
