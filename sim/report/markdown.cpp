#include "sim/report/writers.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/base/escape.h"
#include "sim/report/snapshot.h"
#include "sim/report/wording.h"

namespace levelsim {
namespace {

using MarkdownRows = std::vector<std::vector<std::string>>;

// The first row has the headings.
std::string markdown_table(const MarkdownRows& rows) {
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    for (const std::string& cell : row) text += "| " + markdown_text(cell) + " ";
    text += "|\n";
    if (&row != &rows.front()) continue;
    for (std::size_t left = row.size(); left > 0; --left) text += "|---";
    text += "|\n";
  }
  return rows.empty() ? "" : text + "\n";
}

// Indented, a block has no end mark that its text could hold.
std::string markdown_block(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += "    " + printable(line) + "\n";
  return lines.empty() ? "" : text + "\n";
}

std::string markdown_paragraph(std::string_view label, std::string_view text) {
  return fmt::format("**{}** {}\n\n", label, markdown_text(text));
}

MarkdownRows scenario_rows(const Results& results) {
  MarkdownRows rows{{"Verdict", "Scenario", "Runs", "Simulated", "Worst frame", "Peak memory", "Findings"}};
  for (const ScenarioResult& scenario : results.scenarios) {
    std::map<std::string_view, int> labels;
    for (const FindingResult& finding : scenario.findings) ++labels[finding_label(finding)];
    std::vector<std::string> counts;
    counts.reserve(labels.size());
    for (const auto& [label, count] : labels) {
      const bool is_noun = enum_named<Severity>(label).has_value();
      counts.push_back(is_noun ? counted(count, label) : fmt::format("{} {}", grouped(count), label));
    }
    rows.push_back({std::string(verdict_word(scenario.status())), scenario.label(),
                    grouped(scenario.statistics.runs), simulated_text(scenario.statistics),
                    worst_frame_text(scenario), peak_memory_text(scenario),
                    fmt::to_string(fmt::join(counts, ", "))});
  }
  return rows;
}

std::string finding_markdown(const ScenarioResult& scenario, const FindingResult& result) {
  const Occurrence& headline = result.headline();
  const Finding& finding = headline.finding;
  const std::string text =
      fmt::format("**{} {}** {}: {}", finding_label(result), markdown_text(finding_title(finding)),
                  how_often(scenario, result), markdown_text(finding.message));
  if (result.expected || result.known) return text + "\n\n";
  std::vector<std::string> lines = worse_lines(result);
  for (std::string& line : repeat_lines(result)) lines.push_back(std::move(line));
  for (std::string& line : story_lines(headline.story)) lines.push_back(std::move(line));
  return text + (finding.advice.empty() ? "" : "<br>" + markdown_text(finding.advice)) + "\n\n" +
         markdown_block(lines);
}

std::string remarks_markdown(const ScenarioResult& scenario) {
  std::string text = markdown_block(error_lines(scenario));
  for (const Shortfall& shortfall : shortfalls(scenario))
    text += markdown_paragraph("error", shortfall.message);
  if (!scenario.not_applied.empty()) text += markdown_paragraph("not applied", not_applied_message(scenario));
  for (const Remark& remark : scenario_remarks(scenario))
    text += markdown_paragraph(remark.label, remark.text);
  for (const std::string& note : scenario.notes) text += markdown_paragraph("note", note);
  text += markdown_block(story_lines(scenario.story)) + markdown_block(game_lines(scenario)) +
          markdown_block(worst_lines(scenario));
  for (const Snapshot& snapshot : scenario.snapshots) text += markdown_block(snapshot_lines(snapshot));
  return scenario.exploration ? text + markdown_block(exploration_lines(*scenario.exploration)) : text;
}

// What passed is folded away. Empty if the table says all that there is to say.
std::string scenario_markdown(const ScenarioResult& scenario, std::size_t room) {
  std::string body = remarks_markdown(scenario);
  bool was_doubtful = false;
  for (std::size_t left = scenario.findings.size(); const FindingResult* finding : failing_first(scenario)) {
    std::string text = finding_markdown(scenario, *finding);
    if (finding->is_doubtful() && !std::exchange(was_doubtful, true))
      text.insert(0, fmt::format("{}\n\n", doubtful_heading));
    if (body.size() + text.size() > room) {
      body += markdown_paragraph("note", unlisted_message(left));
      break;
    }
    body += text;
    --left;
  }
  if (body.empty()) return "";
  if (scenario.status() == Status::passed && scenario.not_applied.empty() && !scenario.layout_assumed) {
    return fmt::format("<details><summary>PASS {}</summary>\n\n{}</details>\n\n", xml_text(scenario.label()),
                       body);
  }
  return fmt::format("### {} {}\n\n{}", verdict_word(scenario.status()), markdown_text(scenario.label()),
                     body);
}

}  // namespace

std::string markdown_report(const Results& results, std::size_t size_limit) {
  std::string text =
      fmt::format("## levelsim: {}, {}\n\n", verdict_word(results.status()), totals_text(results));
  for (const std::string& remark : closing_remarks(results)) text += markdown_paragraph("note", remark);
  text += markdown_table(platform_table(results)) + markdown_table(scenario_rows(results));

  std::size_t left = results.scenarios.size();
  for (const Status status :
       {Status::error, Status::failed, Status::interrupted, Status::warned, Status::passed}) {
    for (const ScenarioResult& scenario : results.scenarios) {
      if (scenario.status() != status) continue;
      text += scenario_markdown(scenario, (size_limit - std::min(size_limit, text.size())) / left--);
    }
  }
  return text;
}

}  // namespace levelsim
