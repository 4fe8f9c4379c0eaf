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
  MissedNames faults, goals{"goals"};
  for (const CoverageResult::Row& row : coverage.rows) {
    if (std::ranges::none_of(row.runs, [](const auto& runs) { return runs > 0; }))
      faults.names.emplace_back(row.name);
  }
  faults.kind = faults.names.size() == 1 ? "fault" : "faults";
  for (const auto& [name, held] : statistics.sometimes) {
    if (!held) goals.names.push_back("'" + name + "'");
  }
  if (goals.names.size() == 1) goals.kind = "goal";
  all.insert(all.end(), {faults, goals});
  std::erase_if(all, [](const MissedNames& missed) { return missed.names.empty(); });
  return all;
}

std::string missed_text(const MissedNames& missed, std::size_t most) {
  return printable(missed.kind + " " + first_few(missed.names, most));
}

std::string reached_line(const CoverageResult& coverage) {
  std::vector<std::string> shares;
  for (const Landmark kind : all_of<Landmark>()) {
    const auto& [count, missed] = coverage.landmarks[kind];
    if (count > 0)
      shares.push_back(
          fmt::format("{} of {}", grouped(count - std::ssize(missed)), counted(count, name_of(kind))));
  }
  return fmt::format("reached: {}", fmt::join(shares, ", "));
}

// The first combination that no run had, as "restart while a scene is loading". Empty if there is none.
std::string untried_example(const CoverageResult& coverage) {
  for (const CoverageResult::Row& row : coverage.rows) {
    const auto i = static_cast<std::size_t>(std::ranges::find(row.runs, std::optional<std::int64_t>(0)) -
                                            row.runs.begin());
    if (i < count_of<Phase>) return fmt::format("{} during {}", row.name, names_of<Phase>.at(i));
    if (i < circumstance_count)
      return fmt::format("{} while a scene is {}", row.name, names_of<SceneState>.at(i - count_of<Phase>));
  }
  return "";
}

std::string combinations_line(const CoverageResult& coverage) {
  const std::string example = untried_example(coverage);
  return fmt::format("tried: {} of {} of an action or fault with a phase or a scene's state{}{}",
                     grouped(coverage.pairs_met), counted(coverage.pairs_possible, "combination"),
                     example.empty() ? "" : "; not tried, for example: ", example);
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
  std::vector<std::string> lines{reached_line(coverage)};
  constexpr std::size_t names_in_summary = 3;
  const bool is_summary = detail == CoverageDetail::summary;
  for (const MissedNames& missed : all_missed) {
    const std::string text = missed_text(missed, is_summary ? names_in_summary : SIZE_MAX);
    if (is_summary && lines.size() > 1) {
      lines.back() += "; " + text;
    } else {
      lines.push_back("never reached: " + text);
    }
  }
  if (coverage.rows.empty()) return lines;
  lines.push_back(combinations_line(coverage));
  if (is_summary) return lines;
  add_coverage_table<Phase>(lines, coverage, "runs by phase");
  add_coverage_table<SceneState>(lines, coverage, "runs by scene state");
  lines.emplace_back();
  return lines;
}

}  // namespace levelsim
