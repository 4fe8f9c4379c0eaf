#include "sim/input/unit_text.h"

#include <fmt/core.h>

#include <array>

namespace levelsim {
namespace {

// Each unit is a thousand of the one before it.
std::string in_thousands(std::int64_t amount, const std::array<std::string_view, 4>& units) {
  std::size_t unit = 0;
  std::int64_t size = 1;
  for (; unit + 1 < units.size() && (amount == 0 || amount / size >= 1000); ++unit) size *= 1000;
  std::string number = fmt::format("{}.{:0{}}", amount / size, amount % size, 3 * unit);
  number.erase(number.find_last_not_of('0') + 1);
  if (number.back() == '.') number.pop_back();
  return number + std::string(units[unit]);
}

}  // namespace

std::string exact_text(Duration duration) { return in_thousands(duration.count(), {"ns", "us", "ms", "s"}); }

std::string exact_text(Bytes bytes) { return in_thousands(bytes.count, {"B", "kB", "MB", "GB"}); }

std::int64_t leading_digits(std::int64_t number, int digits) {
  std::int64_t limit = 1, size = 1;
  for (int digit = 0; digit < digits; ++digit) limit *= 10;
  while (number / size >= limit) size *= 10;
  return number / size * size;
}

}  // namespace levelsim
