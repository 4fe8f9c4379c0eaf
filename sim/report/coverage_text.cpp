#include "sim/report/wording.h"

#include <fmt/format.h>

#include <algorithm>

#include "sim/base/escape.h"

namespace levelsim {
namespace {

struct MissedNames {
  std::string kind;
  std::vector<std::string> names;
};

std::vector<MissedNames> missed_names(const CoverageResult& coverage, const Statistics& statistics) {
  std::vector<MissedNames> all;
  for (const Landmark kind : all_of<Landmark>()) {
    const std::vector<std::string>& names = coverage.landmarks[kind].missed;
    all.push_back({std::string(name_of(kind)) + (names.size() == 1 ? "" : "s"), names});
  }
  MissedNames faults, goals{"sometimes"};
  for (const CoverageResult::Row& row : coverage.rows) {
    if (std::ranges::none_of(row.runs, [](const auto& runs) { return runs > 0; }))
      faults.names.emplace_back(row.name);
  }
  faults.kind = faults.names.size() == 1 ? "fault" : "faults";
  for (const auto& [name, held] : statistics.sometimes) {
    if (!held) goals.names.push_back("'" + name + "'");
  }
  all.insert(all.end(), {faults, goals});
  std::erase_if(all, [](const MissedNames& missed) { return missed.names.empty(); });
  return all;
}

std::string missed_text(const MissedNames& missed, std::ptrdiff_t most) {
  const std::ptrdiff_t shown = std::min(most, std::ssize(missed.names)),
                       rest = std::ssize(missed.names) - shown;
  return printable(fmt::format("{} {}{}", missed.kind,
                               fmt::join(missed.names.begin(), missed.names.begin() + shown, ", "),
                               rest > 0 ? " and " + grouped(rest) + " more" : ""));
}

std::string coverage_totals_line(const CoverageResult& coverage) {
  std::string line = fmt::format("coverage: {} of {}", grouped(coverage.pairs_met),
                                 counted(coverage.pairs_possible, "pair"));
  for (const Landmark kind : all_of<Landmark>()) {
    const auto& [count, missed] = coverage.landmarks[kind];
    if (count > 0)
      line += fmt::format(", {} of {}", grouped(count - std::ssize(missed)), counted(count, name_of(kind)));
  }
  return line;
}

// A heading such as "restart.pre" takes two lines, which keeps the table narrow.
std::vector<std::string> coverage_column(const CoverageResult& coverage, std::string_view heading,
                                         std::size_t circumstance) {
  const std::size_t dot = heading.find('.') + 1;  // zero if there is none
  std::vector<std::string> cells{std::string(heading.substr(0, dot)), std::string(heading.substr(dot))};
  bool is_possible = false;
  for (const CoverageResult::Row& row : coverage.rows) {
    const std::optional<std::int64_t>& runs = row.runs[circumstance];
    cells.push_back(runs ? grouped(*runs) : "-");
    is_possible |= runs.has_value();
  }
  return is_possible ? cells : std::vector<std::string>();
}

template <class Circumstance>
void add_coverage_table(std::vector<std::string>& lines, const CoverageResult& coverage,
                        const std::string& title) {
  std::vector<std::string> table{"", title};
  for (const CoverageResult::Row& row : coverage.rows)
    table.push_back((row.is_fault ? "fault " : "") + std::string(row.name));
  const auto widest = [](const std::vector<std::string>& texts) {
    return std::ranges::max_element(texts, {}, &std::string::size)->size();
  };
  for (const std::size_t width = widest(table); std::string & line : table) line.resize(width, ' ');

  for (const Circumstance circumstance : all_of<Circumstance>()) {
    const auto cells = coverage_column(coverage, name_of(circumstance), circumstance_of(circumstance));
    for (std::size_t i = 0; i < cells.size(); ++i)
      table[i] += fmt::format("  {:>{}}", cells[i], widest(cells));
  }
  lines.emplace_back();
  for (std::string& line : table) {
    line.erase(line.find_last_not_of(' ') + 1);
    if (!line.empty()) lines.push_back(std::move(line));
  }
}

}  // namespace

std::vector<std::string> coverage_lines(const ScenarioResult& scenario, CoverageDetail detail) {
  if (detail == CoverageDetail::none || !scenario.coverage || scenario.statistics.game) return {};
  const CoverageResult& coverage = *scenario.coverage;
  const std::vector<MissedNames> all_missed = missed_names(coverage, scenario.statistics);
  std::vector<std::string> lines{coverage_totals_line(coverage)};

  if (detail == CoverageDetail::summary) {
    constexpr std::ptrdiff_t names_shown = 3;
    for (const MissedNames& missed : all_missed) {
      const bool is_first = lines.size() == 1;
      lines.resize(2);
      lines.back() += (is_first ? "never reached: " : "; ") + missed_text(missed, names_shown);
    }
    return lines;
  }

  for (const MissedNames& missed : all_missed)
    lines.push_back("never reached: " + missed_text(missed, PTRDIFF_MAX));
  if (coverage.rows.empty()) return lines;
  add_coverage_table<Phase>(lines, coverage, "runs by phase");
  add_coverage_table<SceneState>(lines, coverage, "runs by scene state");
  lines.emplace_back();
  return lines;
}

}  // namespace levelsim
