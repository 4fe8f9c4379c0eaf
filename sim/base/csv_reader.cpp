#include "sim/base/csv_reader.h"

#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <memory>

#include "sim/base/unit_text.h"

namespace levelsim {
namespace {

// The cell with a point for the decimal `mark` and nothing between its thousands. Nothing if the cell cannot
// be a number with that mark.
std::optional<std::string> with_decimal_point(std::string_view rest, char mark) {
  const std::array<std::string_view, 7> group_marks{
      mark == '.' ? "," : ".", " ", "'", "\u2019", "\u00A0", "\u2009", "\u202F"};
  const auto digits_at = [&](std::size_t at) {
    return std::min(rest.find_first_not_of("0123456789", at), rest.size()) - at;
  };
  std::string plain;
  const auto take = [&](std::size_t skipped, std::size_t kept) {
    plain += rest.substr(skipped, kept);
    rest.remove_prefix(skipped + kept);
  };
  if (rest.starts_with('-') || rest.starts_with('+')) take(0, 1);
  const bool can_be_grouped = digits_at(0) >= 1 && digits_at(0) <= 3 && rest[0] != '0';
  take(0, digits_at(0));
  while (can_be_grouped) {
    const auto group = std::ranges::find_if(group_marks, [&](std::string_view one) {
      return rest.starts_with(one) && digits_at(one.size()) == 3;
    });
    if (group == group_marks.end()) break;
    take(group->size(), 3);
  }
  if (rest.starts_with(mark)) {
    plain += '.';
    take(1, digits_at(1));
  }
  if (rest.starts_with('.') || rest.starts_with(',')) return std::nullopt;
  return plain.append(rest);
}

// What libcsv's callbacks fill.
struct CsvRow {
  std::vector<std::string>& cells;
  bool has_ended = false;

  static void add_cell(void* text, std::size_t size, void* row) {
    std::vector<std::string>& cells = static_cast<CsvRow*>(row)->cells;
    if (cells.size() <= CsvReader::max_columns)
      cells.emplace_back(trim_spaces({static_cast<const char*>(text), size}));
  }
  static void end(int /*ending*/, void* row) { static_cast<CsvRow*>(row)->has_ended = true; }
};

}  // namespace

CsvReader::CsvReader(std::string_view text, std::string name, char separator)
    : text_(text), separator_(separator), where_{std::move(name)} {
  if (text.size() > 5 && equal_ignoring_case(text.substr(0, 4), "sep=") && text[5] == '\n') {
    separator_ = text[4];
    at_ = 6;
    line_ = 2;
  }
}

bool CsvReader::find_header(const std::function<bool(std::string_view)>& is_known) {
  const CsvReader start = *this;
  std::ptrdiff_t most = 0;
  for (const char separator : {start.separator_, '\t', ';', ','}) {
    CsvReader trial = start;
    trial.separator_ = separator;
    try {
      for (int row = 0; row <= max_rows_above_header && trial.next(); ++row) {
        const std::ptrdiff_t known = std::ranges::count_if(trial.cells_, std::cref(is_known));
        if (known <= most) continue;
        most = known;
        *this = trial;
      }
    } catch (const InputError&) {
      // Either the separator is wrong, or the error comes again when the rows are read.
      continue;
    }
  }
  return most > 0;
}

bool CsvReader::next() {
  while (at_ < text_.size()) {
    read_row();
    if (!std::ranges::all_of(cells_, &std::string::empty)) return true;
  }
  cells_.clear();
  return false;
}

// The parser is fed line by line, so that it stops at the end of the row.
void CsvReader::read_row() {
  constexpr const char* open_quote = "a quote opens here and is not closed at the end of its cell";
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> cleanup(&parser, &csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator_));
  where_.line = line_;
  cells_.clear();
  CsvRow row{cells_};
  const auto feed = [&](std::string_view bytes) {
    // The parser's buffer grows by one block at a time.
    csv_set_blk_size(&parser, std::max({bytes.size(), csv_get_buffer_size(&parser), std::size_t{128}}));
    if (csv_parse(&parser, bytes.data(), bytes.size(), &CsvRow::add_cell, &CsvRow::end, &row) != bytes.size())
      throw InputError(where_,
                       csv_error(&parser) == CSV_EPARSE ? open_quote : csv_strerror(csv_error(&parser)));
  };
  for (; !row.has_ended; ++line_) {
    if (at_ >= text_.size()) throw InputError(where_, open_quote);
    const std::string_view line = text_.substr(at_, text_.find('\n', at_) - at_);
    feed(line);
    feed("\n");
    at_ += line.size() + 1;
    // A stray quote is harmless within a line. Beyond it, it would swallow the rows up to the next quote.
    csv_set_opts(&parser, CSV_REPALL_NL | CSV_STRICT);
  }
  if (cells_.size() > max_columns)
    throw InputError(where_, fmt::format("this row has over {} cells", max_columns));
}

std::string_view CsvReader::cell(std::size_t column) const {
  return column < cells_.size() ? std::string_view(cells_[column]) : std::string_view();
}

std::optional<std::size_t> CsvReader::column(std::string_view title) const {
  for (std::size_t i = 0; i < cells_.size(); ++i) {
    if (equal_ignoring_case(cells_[i], title)) return i;
  }
  return std::nullopt;
}

// The mark of the table's first amount that can be read in only one way.
char CsvReader::decimal_mark() const {
  constexpr std::size_t longest_unit = 3;
  if (decimal_mark_) return *decimal_mark_;
  CsvReader rows(text_, where_.file, separator_);
  while (rows.next()) {
    for (const std::string_view text : rows.cells_) {
      const std::size_t end = std::min(text.find_first_not_of("0123456789+-.,' "), text.size());
      if (end <= 2 || trim_spaces(text.substr(end)).size() > longest_unit) continue;
      const bool takes_point = with_decimal_point(text, '.').has_value();
      if (takes_point != with_decimal_point(text, ',').has_value())
        return *(decimal_mark_ = takes_point ? '.' : ',');
    }
  }
  return *(decimal_mark_ = '\0');
}

std::string CsvReader::plain_number(std::size_t column, std::string_view key, bool is_count) const {
  const std::string_view text = cell(column);
  const std::optional<std::string> by_point = with_decimal_point(text, '.'),
                                   by_comma = with_decimal_point(text, ',');
  if (!by_point || !by_comma || by_point == by_comma)
    return by_point.value_or(by_comma.value_or(std::string(text)));
  if (decimal_mark() != 0) return decimal_mark() == '.' ? *by_point : *by_comma;
  const bool has_point = text.find('.') != std::string_view::npos;
  if (is_count) return has_point ? *by_comma : *by_point;
  // Spreadsheets save with semicolons exactly where the comma is the decimal mark.
  if (has_point != (separator_ == ';')) return has_point ? *by_point : *by_comma;
  throw InputError(where_, fmt::format("{}: '{:.60}' may be a fraction or thousands; write it with nothing "
                                       "between the thousands, or with other than three decimals",
                                       key, text));
}

double CsvReader::number(std::size_t column, double low, double high, std::string_view key) const {
  // Captures have millions of plain numbers.
  const std::string_view text = cell(column);
  const bool may_be_grouped = text.size() > 4 && text[text.size() - 4] == '.';
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= low && value <= high &&
      (!may_be_grouped || decimal_mark() == '.')) {
    return value;
  }
  return parse_number(plain_number(column, key), low, high, where_, key);
}

std::int64_t CsvReader::count(std::size_t column, std::int64_t low, std::int64_t high,
                              std::string_view key) const {
  return parse_count(plain_number(column, key, /*is_count=*/true), low, high, where_, key);
}

}  // namespace levelsim
