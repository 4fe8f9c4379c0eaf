#include "sim/base/unit_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>

namespace levelsim {
namespace {

struct Unit {
  std::string_view name;
  std::int64_t scale;
};

constexpr std::int64_t kilo = 1000, mega = kilo * kilo, giga = mega * kilo;

// The micro sign and the Greek letter look alike, so both are here.
constexpr auto time_units = std::to_array<Unit>({{"ms", mega},
                                                 {"s", giga},
                                                 {"us", kilo},
                                                 {"\u00B5s", kilo},
                                                 {"\u03BCs", kilo},
                                                 {"ns", 1},
                                                 {"min", 60 * giga},
                                                 {"h", 3600 * giga},
                                                 {"msec", mega},
                                                 {"sec", giga},
                                                 {"secs", giga},
                                                 {"second", giga},
                                                 {"seconds", giga},
                                                 {"mins", 60 * giga},
                                                 {"minute", 60 * giga},
                                                 {"minutes", 60 * giga},
                                                 {"hour", 3600 * giga},
                                                 {"hours", 3600 * giga}});

constexpr auto size_units = std::to_array<Unit>({{"B", 1},
                                                 {"kB", kilo},
                                                 {"MB", mega},
                                                 {"GB", giga},
                                                 {"TB", giga* kilo},
                                                 {"KiB", 1LL << 10},
                                                 {"MiB", 1LL << 20},
                                                 {"GiB", 1LL << 30},
                                                 {"TiB", 1LL << 40},
                                                 {"byte", 1},
                                                 {"bytes", 1}});

bool is_digit(char c) { return c >= '0' && c <= '9'; }

// A decimal number and the unit after it.
class Quantity {
 public:
  Quantity(std::string_view text, const Location& where, std::string_view key)
      : text_(text), key_(key), where_(where) {
    constexpr std::size_t most_digits = 64;
    std::string_view rest = trim_spaces(text);
    has_minus_ = take(rest, "-") || take(rest, "\u2212");
    if (!has_minus_) take(rest, "+");
    digits_ = take_digits(rest);
    point_ = std::ssize(digits_);
    if (take(rest, ".")) digits_ += take_digits(rest);
    if (digits_.empty()) fail("is not a number");
    if (digits_.size() > most_digits) fail("has too many digits");
    point_ += take_exponent(rest);
    unit_ = trim_spaces(rest);
    if (unit_.starts_with(',') || unit_.starts_with('\'') || (!unit_.empty() && is_digit(unit_[0]))) {
      fail("is not a plain number; write it as 1500 or 1.5, with nothing between the thousands");
    }
  }

  std::string_view unit() const { return unit_; }
  std::ptrdiff_t decimals() const { return std::ssize(digits_) - point_; }
  bool is_negative() const { return has_minus_ && digits_.find_first_not_of('0') != std::string::npos; }
  bool is_whole() const { return digits_.find_first_not_of('0', whole_digits()) == std::string::npos; }

  // The magnitude times `scale`, rounded, or nothing if that is over `limit`. The whole part is read apart,
  // because a double cannot hold years to the nanosecond.
  std::optional<std::int64_t> scaled(std::int64_t scale, std::int64_t limit) const {
    std::string whole_text = digits_;
    whole_text.resize(whole_digits(), '0');
    const std::optional<std::int64_t> whole = number_from<std::int64_t>("0" + whole_text);
    if (!whole || *whole > limit / scale) return std::nullopt;
    const std::string_view after_point =
        std::string_view(digits_).substr(std::min(whole_digits(), digits_.size()));
    const double fraction =
        number_from<double>(fmt::format("0.{}0e{}", after_point, std::min<std::ptrdiff_t>(point_, 0)))
            .value_or(0);
    const std::int64_t part = std::llround(fraction * static_cast<double>(scale));
    if (part > limit - *whole * scale) return std::nullopt;
    return *whole * scale + part;
  }

  std::optional<double> to_double() const {
    return number_from<double>(fmt::format("{}0.{}e{}", is_negative() ? "-" : "", digits_, point_));
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(where_, fmt::format("{}{}'{}' {}", key_, key_.empty() ? "" : ": ", text_, problem));
  }

 private:
  template <class Number>
  static std::optional<Number> number_from(std::string_view text) {
    Number number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc())
      return std::nullopt;
    return number;
  }

  static bool take(std::string_view& rest, std::string_view prefix) {
    if (!rest.starts_with(prefix)) return false;
    rest.remove_prefix(prefix.size());
    return true;
  }

  // Without the underscores between them.
  static std::string take_digits(std::string_view& rest) {
    std::string digits;
    for (; !rest.empty() && is_digit(rest[0]); rest.remove_prefix(1)) {
      digits += rest[0];
      if (rest.size() > 2 && rest[1] == '_' && is_digit(rest[2])) rest.remove_prefix(1);
    }
    return digits;
  }

  static int take_exponent(std::string_view& rest) {
    constexpr int largest = 999;
    std::string_view after = rest;
    if (!take(after, "e") && !take(after, "E")) return 0;
    const bool is_down = take(after, "-");
    if (!is_down) take(after, "+");
    const std::string digits = take_digits(after);
    if (digits.empty()) return 0;
    rest = after;
    return std::min(number_from<int>(digits).value_or(largest), largest) * (is_down ? -1 : 1);
  }

  std::size_t whole_digits() const { return static_cast<std::size_t>(std::max<std::ptrdiff_t>(point_, 0)); }

  std::string_view text_, key_, unit_;
  const Location& where_;
  std::string digits_;
  std::ptrdiff_t point_ =
      0;  // how many digits stand before the decimal point, once the exponent has moved it
  bool has_minus_ = false;
};

struct Measure {
  std::span<const Unit> units;
  std::int64_t limit;
  std::string_view limit_text, advice;
};

std::int64_t measured(const Quantity& quantity, std::string_view unit, const Measure& measure) {
  if (quantity.is_negative()) quantity.fail("is negative");
  if (unit.empty()) quantity.fail(fmt::format("has no unit; {}", measure.advice));
  for (const Unit& known : measure.units) {
    if (!equal_ignoring_case(unit, known.name)) continue;
    if (const auto amount = quantity.scaled(known.scale, measure.limit)) return *amount;
    quantity.fail(fmt::format("is more than {}", measure.limit_text));
  }
  quantity.fail(fmt::format("has an unknown unit; {}", measure.advice));
}

// "Mb" is how megabits are written, while "mb" is only a hasty "MB".
void refuse_bits(const Quantity& quantity, std::string_view unit) {
  const bool bit_symbol = unit.size() > 1 && unit[0] >= 'A' && unit[0] <= 'Z' && unit.back() == 'b';
  const bool per_second = unit.size() > 2 && equal_ignoring_case(unit.substr(unit.size() - 3), "bps");
  if (bit_symbol || per_second || unit.find("bit") != std::string_view::npos) {
    quantity.fail("is ambiguous: its unit may mean bits; give bytes, as in MB or MB/s (8 bits are 1 byte)");
  }
}

// Each unit is a thousand of the one before it.
std::string in_thousands(std::int64_t amount, const std::array<std::string_view, 4>& units) {
  std::size_t unit = 0;
  std::int64_t size = 1;
  for (; unit + 1 < units.size() && (amount == 0 || amount / size >= 1000); ++unit) size *= 1000;
  return without_trailing_zeros(fmt::format("{}.{:0{}}", amount / size, amount % size, 3 * unit)) +
         std::string(units[unit]);
}

}  // namespace

Duration parse_duration(std::string_view text, const Location& where, std::string_view key) {
  const Quantity quantity(text, where, key);
  constexpr Measure times{time_units, max_duration.count(), "10 years", "use ns, us, ms, s, min or h"};
  return Duration(measured(quantity, quantity.unit(), times));
}

Duration parse_microseconds(std::string_view text, const Location& where, std::string_view key) {
  const Quantity quantity(text, where, key);
  if (!quantity.unit().empty()) quantity.fail("is not a number");
  return Duration(measured(quantity, "us", {time_units, INT64_MAX, "292 years", {}}));
}

Bytes parse_bytes(std::string_view text, const Location& where, std::string_view key) {
  const Quantity quantity(text, where, key);
  constexpr Measure sizes{size_units, max_bytes.count, "1 TB", "use B, kB, MB, GB, KiB, MiB or GiB"};
  refuse_bits(quantity, quantity.unit());
  return {measured(quantity, quantity.unit(), sizes)};
}

Bytes parse_bandwidth(std::string_view text, const Location& where, std::string_view key) {
  const Quantity quantity(text, where, key);
  constexpr Measure rates{size_units, max_bytes.count, "1 TB/s", "use kB/s, MB/s, GB/s, MiB/s or GiB/s"};
  const std::size_t slash = std::min(quantity.unit().find('/'), quantity.unit().size());
  const std::string_view unit = trim_spaces(quantity.unit().substr(0, slash));
  const std::string_view period =
      trim_spaces(quantity.unit().substr(std::min(slash + 1, quantity.unit().size())));
  refuse_bits(quantity, unit);
  const std::int64_t rate = measured(quantity, unit, rates);
  if (!equal_ignoring_case(period, "s") && !equal_ignoring_case(period, "sec")) {
    quantity.fail(fmt::format("needs a unit per second; {}", rates.advice));
  }
  if (rate < kilo) quantity.fail("is less than 1 kB/s");
  return {rate};
}

std::int64_t parse_count(std::string_view text, std::int64_t low, std::int64_t high, const Location& where,
                         std::string_view key) {
  const Quantity quantity(text, where, key);
  if (quantity.decimals() == 3)
    quantity.fail("may be a fraction or thousands; write a whole number, as 1500");
  const std::optional<std::int64_t> count = quantity.scaled(1, high);
  if (!count || *count < low || quantity.is_negative() || !quantity.is_whole() || !quantity.unit().empty()) {
    quantity.fail(fmt::format("is not a whole number from {} to {}", low, high));
  }
  return *count;
}

double parse_number(std::string_view text, double low, double high, const Location& where,
                    std::string_view key) {
  const Quantity quantity(text, where, key);
  if (!quantity.unit().empty()) quantity.fail("is not a plain number; it takes no unit");
  const std::optional<double> number = quantity.to_double();
  if (!number || *number < low || *number > high)
    quantity.fail(fmt::format("is not from {} to {}", low, high));
  return *number;
}

std::int64_t parse_billionths(std::string_view text, const Location& where, std::string_view key) {
  const Quantity quantity(text, where, key);
  const bool percent = quantity.unit() == "%";
  const std::optional<std::int64_t> share = quantity.scaled(percent ? giga / 100 : giga, giga);
  if (!share || quantity.is_negative() || (!percent && !quantity.unit().empty())) {
    quantity.fail("is not from 0 to 1, or from 0% to 100%");
  }
  return *share;
}

std::string exact_text(Duration duration) { return in_thousands(duration.count(), {"ns", "us", "ms", "s"}); }

std::string exact_text(Bytes bytes) { return in_thousands(bytes.count, {"B", "kB", "MB", "GB"}); }

std::int64_t leading_digits(std::int64_t number, int digits) {
  std::int64_t limit = 1, size = 1;
  for (int digit = 0; digit < digits; ++digit) limit *= 10;
  while (number / size >= limit) size *= 10;
  return number / size * size;
}

std::string_view trim_spaces(std::string_view text) {
  constexpr std::array<std::string_view, 5> spaces{" ", "\t", "\u00A0", "\u2009", "\u202F"};
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view space : spaces) {
      if (text.starts_with(space)) text.remove_prefix(space.size());
      if (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

}  // namespace levelsim
