#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/input_error.h"

namespace levelsim {

// A table as a program or a spreadsheet saves it: with commas, semicolons or tabs, quoted cells, a "sep=;"
// line, and rows of any length. Only one row is held as cells at a time. Throws InputError.
class CsvReader {
 public:
  static constexpr std::size_t max_columns = 16'384;
  static constexpr int max_rows_above_header = 200;

  // `text` is as read_text_file gives it, and must outlive the reader. `name` is what errors call it. A
  // "sep=" line overrules `separator`. The default suits a header of one column, since no number holds a tab.
  CsvReader(std::string_view text, std::string name, char separator = '\t');

  // Moves to the row near the top with the most cells that `is_known`, past any titles, and takes the
  // separator from that row. False, and nothing moves, if no cell is known.
  bool find_header(const std::function<bool(std::string_view cell)>& is_known);
  // Moves to the next row that is not empty. False at the end.
  bool next();

  // Without quotes and the spaces around them.
  const std::vector<std::string>& cells() const { return cells_; }
  // Empty beyond the end of the row.
  std::string_view cell(std::size_t column) const;
  // The first column of this row that is `title`, in any letter case.
  std::optional<std::size_t> column(std::string_view title) const;
  // The line on which this row starts.
  const Location& where() const { return where_; }
  char separator() const { return separator_; }

  // The cell as unit_text.h reads it: "1.234,5 MB" becomes "1234.5 MB". Whether "1,234" is a fraction is
  // settled by the table's other numbers, and is an error if they leave it open. `key` names the cell in
  // errors. A count has no fraction, so it is never left open.
  std::string plain_number(std::size_t column, std::string_view key, bool is_count = false) const;
  double number(std::size_t column, double low, double high, std::string_view key) const;
  std::int64_t count(std::size_t column, std::int64_t low, std::int64_t high, std::string_view key) const;

 private:
  void read_row();
  char decimal_mark() const;

  std::string_view text_;
  std::size_t at_ = 0;
  int line_ = 1;  // of `at_`
  char separator_;
  Location where_;
  std::vector<std::string> cells_;
  mutable std::optional<char> decimal_mark_;  // found when first needed; 0 if the table does not show it
};

}  // namespace levelsim
