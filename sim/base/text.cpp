#include "sim/base/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace levelsim {
namespace {

std::string rounded(double value, int decimals) {
  const std::string text = without_trailing_zeros(fmt::format("{:.{}f}", value, decimals));
  return text == "-0" ? "0" : text;
}

std::string with_unit(double value, std::string_view unit) {
  return fmt::format("{} {}", rounded(value, std::abs(value) < 10 ? 2 : 1), unit);
}

char lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 'a' - 'A') : letter;
}

// Insertions, deletions, replacements and swaps of two neighbours, whatever the letter case.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1), old(b.size() + 1), row(b.size() + 1);
  for (std::size_t j = 0; j <= b.size(); ++j) row[j] = j;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = lower(a[i - 1]) == lower(b[j - 1]) ? 0 : 1;
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + replace});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string to_text(Duration duration) {
  const auto nanoseconds = static_cast<double>(duration.count());
  const Duration size = std::chrono::abs(duration);
  if (size >= 2h) return with_unit(nanoseconds / 3600e9, "h");
  if (size >= 10min) return with_unit(nanoseconds / 60e9, "min");
  if (size >= 1s || size == 0s) return with_unit(nanoseconds / 1e9, "s");
  if (size >= 1ms) return with_unit(nanoseconds / 1e6, "ms");
  return size >= 1us ? with_unit(nanoseconds / 1e3, "us") : with_unit(nanoseconds, "ns");
}

// Always in seconds, so that moments can be compared with each other and with a log.
std::string to_text(Time time) {
  return rounded(static_cast<double>(time.time_since_epoch().count()) / 1e9, 2) + " s";
}

std::string to_text(Bytes bytes) {
  const auto count = static_cast<double>(bytes.count);
  if (std::abs(count) >= 1e9) return with_unit(count / 1e9, "GB");
  if (std::abs(count) >= 1e6) return with_unit(count / 1e6, "MB");
  return std::abs(count) >= 1e3 ? with_unit(count / 1e3, "kB") : with_unit(count, "B");
}

std::string to_text(Point point) {
  const std::string z = point.z == 0 ? "" : ", " + rounded(point.z, 1);
  return fmt::format("({}, {}{})", rounded(point.x, 1), rounded(point.y, 1), z);
}

std::string grouped(std::int64_t number) { return fmt::format("{}", fmt::group_digits(number)); }

std::string counted(std::int64_t number, std::string_view thing) {
  return fmt::format("{} {}{}", grouped(number), thing, number == 1 ? "" : "s");
}

std::string without_trailing_zeros(std::string number) {
  if (number.find('.') == std::string::npos) return number;
  number.erase(number.find_last_not_of('0') + 1);
  if (number.back() == '.') number.pop_back();
  return number;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  return std::ranges::equal(a, b, {}, lower, lower);
}

std::string suggestion(std::string_view word, std::span<const std::string_view> known) {
  constexpr std::size_t longest_word = 200, longest_list = 12;
  std::size_t best = std::min<std::size_t>(word.size() / 3, 3) + 1;
  std::string_view nearest;
  for (const std::string_view name : known) {
    const bool too_far = name.size() >= word.size() + best || word.size() >= name.size() + best;
    if (too_far || word.size() > longest_word) continue;
    if (const std::size_t distance = edit_distance(word, name); distance < best) {
      best = distance;
      nearest = name;
    }
  }
  if (!nearest.empty()) return fmt::format("; did you mean '{}'?", nearest);
  if (known.empty() || known.size() > longest_list) return "";
  return fmt::format("; choose from: {}", fmt::join(known, ", "));
}

}  // namespace levelsim
