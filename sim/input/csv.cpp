#include "sim/input/csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "sim/input/units.h"

namespace levelsim {
namespace {

// Commas come last, since they also stand in numbers.
constexpr std::string_view csv_separators = "\t;,";

char commonest_separator(std::string_view text) {
  std::array<int, csv_separators.size()> lines{};
  for (int line = 0; line < CsvReader::max_rows_above_header && !text.empty(); ++line) {
    const std::string_view row = text.substr(0, text.find('\n'));
    for (std::size_t i = 0; i < lines.size(); ++i)
      lines[i] += row.find(csv_separators[i]) != row.npos ? 1 : 0;
    text.remove_prefix(std::min(row.size() + 1, text.size()));
  }
  const auto most = std::ranges::max_element(lines);
  return *most == 0 ? ',' : csv_separators[most - lines.begin()];
}

// A cell split into its leading number, without the spaces and apostrophes that group digits, and the rest.
struct WrittenNumber {
  std::string digits;
  std::string_view rest;

  explicit WrittenNumber(std::string_view cell) : rest(cell) {
    constexpr std::array<std::string_view, 6> gaps{" ", "'", "\u2019", "\u00A0", "\u2009", "\u202F"};
    const auto digits_at = [&](std::size_t at) {
      return std::min(rest.find_first_not_of("0123456789", at), rest.size()) - at;
    };
    while (!rest.empty()) {
      const auto gap =
          std::ranges::find_if(gaps, [&](std::string_view one) { return rest.starts_with(one); });
      if (gap != gaps.end() && !digits.empty() && digits_at(gap->size()) == 3)
        rest.remove_prefix(gap->size());
      const bool is_sign = digits.empty() && (rest[0] == '-' || rest[0] == '+');
      if (!is_sign && std::string_view("0123456789.,").find(rest[0]) == std::string_view::npos) break;
      digits += rest[0];
      rest.remove_prefix(1);
    }
  }

  // Whether every `mark` can stand between thousands.
  bool is_grouped_by(char mark) const {
    const std::size_t start = digits.find_first_not_of("+-"), first = digits.find(mark);
    if (first == digits.npos) return true;
    if (first == start || first > start + 3 || digits[start] == '0') return false;
    const std::size_t end = std::min(digits.find(other_than(mark)), digits.size());
    if (end < digits.rfind(mark) || (end - first) % 4 != 0) return false;
    for (std::size_t at = first; at < end; ++at) {
      if ((digits[at] == mark) != ((at - first) % 4 == 0)) return false;
    }
    return true;
  }

  bool can_have_decimal(char mark) const {
    return std::ranges::count(digits, mark) <= 1 && is_grouped_by(other_than(mark));
  }

  // 0 if it reads both ways, or neither.
  char evident_mark() const {
    const bool point = can_have_decimal('.');
    return point == can_have_decimal(',') ? '\0' : point ? '.' : ',';
  }

  bool reads_two_ways() const {
    return digits.find_first_of(".,") != digits.npos && can_have_decimal('.') && can_have_decimal(',');
  }

  std::string with_decimal(char mark) const {
    std::string plain = digits;
    if (mark != 0) std::erase(plain, other_than(mark));
    if (mark == ',') std::ranges::replace(plain, ',', '.');
    return plain.append(rest);
  }

  static char other_than(char mark) { return mark == '.' ? ',' : '.'; }
};

}  // namespace

CsvReader::CsvReader(std::string_view text, std::string name)
    : text_(text), separator_(commonest_separator(text)), where_{std::move(name)} {
  if (text.size() > 5 && equal_ignoring_case(text.substr(0, 4), "sep=") && text[5] == '\n') {
    separator_ = text[4];
    at_ = 6;
    line_ = 2;
  }
}

bool CsvReader::find_header(const std::function<bool(std::string_view)>& is_known) {
  const CsvReader start = *this;
  std::ptrdiff_t most = 0;
  for (const char separator : separator_ + std::string(csv_separators)) {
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

void CsvReader::read_row() {
  where_.line = line_;
  std::size_t count = 0;
  do {
    if (count == max_columns)
      throw InputError(where_, fmt::format("this row has over {} cells", max_columns));
    if (count == cells_.size()) cells_.emplace_back();
    read_cell(cells_[count++]);
  } while (at_ < text_.size() && text_[at_++] == separator_);
  cells_.resize(count);
  ++line_;
}

void CsvReader::read_cell(std::string& cell) {
  cell.clear();
  while (at_ < text_.size() && text_[at_] == ' ') ++at_;
  // Each turn takes one quoted stretch. A doubled quote ends one and starts the next.
  for (bool first = true; at_ < text_.size() && text_[at_] == '"'; first = false) {
    const std::size_t close = text_.find('"', at_ + 1);
    if (close == text_.npos) throw InputError({where_.file, line_}, "a quote opens here and is never closed");
    const std::string_view stretch = text_.substr(at_ + 1, close - at_ - 1);
    cell.append(first ? "" : "\"").append(stretch);
    line_ += static_cast<int>(std::ranges::count(stretch, '\n'));
    at_ = close + 1;
  }
  const std::size_t start = at_;
  while (at_ < text_.size() && text_[at_] != separator_ && text_[at_] != '\n') ++at_;
  cell.append(text_.substr(start, at_ - start));
  if (const std::string_view bare = trim_spaces(cell); bare.size() != cell.size()) cell = std::string(bare);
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

char CsvReader::decimal_mark() const {
  if (decimal_mark_) return *decimal_mark_;
  CsvReader rows(text_, where_.file);
  rows.separator_ = separator_;
  while (rows.next()) {
    for (const std::string& text : rows.cells_) {
      const WrittenNumber number(text);
      const bool is_amount = trim_spaces(number.rest).size() <= 3 && number.digits.size() > 2;
      if (is_amount && number.evident_mark() != 0) return *(decimal_mark_ = number.evident_mark());
    }
  }
  return *(decimal_mark_ = '\0');
}

std::string CsvReader::plain_number(std::size_t column, std::string_view key) const {
  const WrittenNumber number(cell(column));
  if (!number.reads_two_ways()) return number.with_decimal(number.evident_mark());
  if (decimal_mark() != 0) return number.with_decimal(decimal_mark());
  // Spreadsheets save with semicolons exactly where the comma is the decimal mark.
  const char usual = separator_ == ';' ? ',' : '.';
  if (number.digits.find(usual) != std::string::npos) return number.with_decimal(usual);
  throw InputError(where_, fmt::format("{}: '{:.60}' may be a fraction or thousands; write it with nothing "
                                       "between the thousands, or with other than three decimals",
                                       key, cell(column)));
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
  const WrittenNumber number(cell(column));
  if (!number.reads_two_ways()) return parse_count(plain_number(column, key), low, high, where_, key);
  // A count has no fraction, so its mark groups thousands unless the table uses it for decimals.
  const char mark = number.digits[number.digits.size() - 4];
  const char decimal = mark == decimal_mark() ? mark : WrittenNumber::other_than(mark);
  return parse_count(number.with_decimal(decimal), low, high, where_, key);
}

}  // namespace levelsim
