#include "sim/input/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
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

// A decimal number, kept as its digits, and whatever follows it.
class Quantity {
 public:
  Quantity(std::string_view text, const Location& where, std::string_view key)
      : text_(text), key_(key), where_(where) {
    std::string_view rest = trim_spaces(text);
    negative_ = take(rest, "-") || take(rest, "\u2212");
    if (!negative_) take(rest, "+");
    take_digits(rest);
    point_ = count_;
    if (take(rest, ".")) take_digits(rest);
    if (count_ == 0) fail("is not a number");
    take_exponent(rest);
    unit_ = trim_spaces(rest);
    if (unit_.starts_with(',') || unit_.starts_with('\'') || (!unit_.empty() && is_digit(unit_[0]))) {
      fail("is not a plain number; write it as 1500 or 1.5, with nothing between the thousands");
    }
  }

  std::string_view unit() const { return unit_; }
  int decimals() const { return count_ - point_; }
  bool is_negative() const { return negative_ && has_digits_from(0); }
  bool is_whole() const { return !has_digits_from(point_); }

  // The magnitude times `scale`, rounded, or nothing if that is over `limit`.
  std::optional<std::int64_t> scaled(std::int64_t scale, std::int64_t limit) const {
    std::int64_t whole = 0, halves = 0;
    for (int i = 0; i < point_; ++i) {
      if (whole > limit / scale / 10 || whole * 10 > limit / scale - digit(i)) return std::nullopt;
      whole = whole * 10 + digit(i);
    }
    for (int i = count_; i-- > point_;) halves = (digit(i) * 2 * scale + halves) / 10;
    const std::int64_t fraction = (halves + 1) / 2;
    if (fraction > limit - whole * scale) return std::nullopt;
    return whole * scale + fraction;
  }

  std::optional<double> to_double() const {
    const std::string_view digits(digits_.data(), static_cast<std::size_t>(count_));
    const std::string plain = fmt::format("{}0.{}e{}", is_negative() ? "-" : "", digits, point_);
    double value = 0;
    if (std::from_chars(plain.data(), plain.data() + plain.size(), value).ec != std::errc())
      return std::nullopt;
    return value;
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(where_, fmt::format("{}{}'{}' {}", key_, key_.empty() ? "" : ": ", text_, problem));
  }

 private:
  static bool take(std::string_view& rest, std::string_view prefix) {
    if (!rest.starts_with(prefix)) return false;
    rest.remove_prefix(prefix.size());
    return true;
  }

  void take_digits(std::string_view& rest) {
    for (; !rest.empty() && is_digit(rest[0]); rest.remove_prefix(1)) {
      if (count_ == static_cast<int>(digits_.size())) fail("has too many digits");
      digits_[count_++] = rest[0];
      if (rest.size() > 2 && rest[1] == '_' && is_digit(rest[2])) rest.remove_prefix(1);
    }
  }

  void take_exponent(std::string_view& rest) {
    std::string_view after = rest;
    if (!take(after, "e") && !take(after, "E")) return;
    const bool down = take(after, "-");
    if (!down) take(after, "+");
    if (after.empty() || !is_digit(after[0])) return;
    int exponent = 0;
    for (; !after.empty() && is_digit(after[0]); after.remove_prefix(1)) {
      exponent = std::min(exponent * 10 + (after[0] - '0'), 999);
    }
    point_ += down ? -exponent : exponent;
    rest = after;
  }

  std::int64_t digit(int index) const { return index >= 0 && index < count_ ? digits_[index] - '0' : 0; }

  bool has_digits_from(int first) const {
    for (int i = std::max(first, 0); i < count_; ++i) {
      if (digit(i) != 0) return true;
    }
    return false;
  }

  std::string_view text_, key_, unit_;
  const Location& where_;
  std::array<char, 64> digits_{};
  int count_ = 0;
  int point_ = 0;  // how many digits stand before the decimal point, once the exponent has moved it
  bool negative_ = false;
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

Chance parse_chance(std::string_view text, const Location& where, std::string_view key) {
  const Quantity quantity(text, where, key);
  constexpr auto certain = static_cast<std::int64_t>(Chance::certain);
  const bool percent = quantity.unit() == "%";
  const std::optional<std::int64_t> share = quantity.scaled(percent ? certain / 100 : certain, certain);
  if (!share || quantity.is_negative() || (!percent && !quantity.unit().empty())) {
    quantity.fail("is not from 0 to 1, or from 0% to 100%");
  }
  return {static_cast<std::uint64_t>(*share)};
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
