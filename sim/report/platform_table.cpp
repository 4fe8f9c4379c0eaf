#include "sim/report/writers.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/escape.h"
#include "sim/base/text.h"
#include "sim/report/wording.h"

namespace levelsim {
namespace {

std::string platform_cell(const ScenarioResult& scenario) {
  if (!scenario.error.empty()) return std::string(verdict_word(Status::error));
  return fmt::format("{} {}, {}", verdict_word(scenario.status()), to_text(scenario.statistics.worst_cost()),
                     to_text(scenario.statistics.peak_memory));
}

}  // namespace

std::vector<std::vector<std::string>> platform_table(const Results& results) {
  std::vector<std::vector<std::string>> rows{{"worst frame, peak memory"}};
  std::map<std::string, std::size_t> row_of, column_of;
  for (const ScenarioResult& scenario : results.scenarios) {
    if (!scenario.among_platforms) continue;
    if (row_of.emplace(scenario.name, rows.size()).second) rows.push_back({scenario.name});
    if (column_of.emplace(scenario.platform, rows.front().size()).second)
      rows.front().push_back(scenario.platform);
    std::vector<std::string>& row = rows[row_of[scenario.name]];
    row.resize(rows.front().size());
    row[column_of[scenario.platform]] = platform_cell(scenario);
  }
  if (rows.size() == 1) return {};
  for (std::vector<std::string>& row : rows) row.resize(rows.front().size());
  return rows;
}

std::string aligned_table(const std::vector<std::vector<std::string>>& rows) {
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i)
      widths[i] = std::max(widths[i], text_width(printable(row[i])));
  }
  constexpr std::size_t gap = 3;
  std::string text;
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      line += cell;
      line.append(widths[i] - text_width(cell) + gap, ' ');
    }
    text += line.erase(line.find_last_not_of(' ') + 1) + "\n";
  }
  return text;
}

}  // namespace levelsim
