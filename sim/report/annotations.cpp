#include "sim/report/writers.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "sim/base/escape.h"
#include "sim/report/wording.h"

namespace levelsim {
namespace {

struct Annotation {
  std::string file;
  std::int64_t line = 1;
  std::string title;
  std::vector<std::string> lines;
};

std::string percent_encoded(std::string_view text, std::string_view reserved) {
  std::string result;
  for (const char letter : printable(text)) {
    const bool is_reserved = reserved.find(letter) != std::string_view::npos;
    result += is_reserved ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return result;
}

// GitHub looks for a file from the top of the checkout, where a step runs.
std::string from_working_folder(const std::string& file) {
  const std::filesystem::path relative =
      std::filesystem::absolute(file).lexically_normal().lexically_relative(std::filesystem::current_path());
  return relative.empty() || *relative.begin() == ".." ? file : relative.string();
}

// Lua's errors name their place as "door.lua:12:".
void point_at_error(Annotation& annotation, std::string_view message) {
  const std::string name = std::filesystem::path(annotation.file).filename().string() + ":";
  const std::size_t start = message.find(name);
  if (start == std::string_view::npos) return;
  message.remove_prefix(start + name.size());
  std::from_chars(message.data(), message.data() + message.size(), annotation.line);
}

// The message of a failed check or an open wait ends with its place, as "(door.lua:12)". Scripts are named
// from their scenario's folder.
void point_at_check(Annotation& annotation, std::string_view message) {
  const std::size_t open = message.rfind(" ("), colon = message.rfind(':');
  if (!message.ends_with(')') || open == std::string_view::npos || colon == std::string_view::npos ||
      colon < open)
    return;
  std::int64_t line = 0;
  if (std::from_chars(&message[colon + 1], &message.back(), line).ptr != &message.back() || line < 1) return;
  annotation.file =
      std::filesystem::path(annotation.file).parent_path() / message.substr(open + 2, colon - open - 2);
  annotation.line = line;
}

Annotation annotation_of(const ScenarioResult& scenario, const FindingResult& result) {
  const Finding& finding = result.headline().finding;
  Annotation annotation{
      scenario.path, 1,
      fmt::format("{}: {} {}", scenario.label(), finding_title(finding), how_often(scenario, result)),
      finding_details(result)};
  if (finding.kind == FindingKind::assertion || finding.kind == FindingKind::unreached)
    point_at_check(annotation, finding.message);
  if (finding.kind == FindingKind::script_error) point_at_error(annotation, finding.message);
  if (!result.found.log.empty()) {
    annotation.file = result.found.log;
    annotation.line = result.found.line;
  }
  return annotation;
}

// GitHub shows ten of each level for a step, so past that the tenth stands for the rest.
std::string workflow_commands(std::string_view level, std::vector<Annotation> annotations) {
  constexpr std::size_t most_shown = 10;
  if (const std::size_t count = annotations.size(); count > most_shown) {
    annotations.resize(most_shown - 1);
    annotations.push_back({.title = "levelsim", .lines = {unlisted_message(count - annotations.size())}});
  }
  std::string text;
  for (Annotation& annotation : annotations) {
    const std::string place =
        annotation.file.empty()
            ? ""
            : fmt::format("file={},line={},", percent_encoded(from_working_folder(annotation.file), "%:,"),
                          annotation.line);
    for (std::string& line : annotation.lines) line = percent_encoded(line, "%");
    text += fmt::format("::{} {}title={}::{}\n", level, place, percent_encoded(annotation.title, "%:,"),
                        fmt::join(annotation.lines, "%0A"));
  }
  return text;
}

}  // namespace

std::string annotations_report(const Results& results) {
  std::vector<Annotation> errors, warnings, notices;
  for (const ScenarioResult& scenario : results.scenarios) {
    if (!scenario.error.empty()) {
      errors.push_back({scenario.path, 1, scenario.label(), error_lines(scenario)});
      point_at_error(errors.back(), scenario.error);
    }
    for (const Shortfall& shortfall : shortfalls(scenario))
      errors.push_back({scenario.path, 1, scenario.label(), {shortfall.message}});
    for (const FindingResult& finding : scenario.findings) {
      if (finding.expected || finding.known) continue;
      (scenario.fails(finding) ? errors : warnings).push_back(annotation_of(scenario, finding));
    }
    for (const Remark& remark : scenario_remarks(scenario)) {
      if (remark.is_warning) notices.push_back({scenario.path, 1, scenario.label(), {remark.text}});
    }
    if (!scenario.not_applied.empty())
      notices.push_back(
          {scenario.path, 1, scenario.label(), {"not applied " + not_applied_message(scenario)}});
  }
  return workflow_commands("error", std::move(errors)) + workflow_commands("warning", std::move(warnings)) +
         workflow_commands("notice", std::move(notices));
}

}  // namespace levelsim
