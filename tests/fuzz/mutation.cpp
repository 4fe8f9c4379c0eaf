#include "mutation.h"

#include <array>
#include <random>
#include <vector>

namespace levelsim::fuzz {
namespace {

constexpr auto extremes = std::to_array<std::string_view>({"0",
                                                           "1",
                                                           "-1",
                                                           "2",
                                                           "0.001",
                                                           "1e-9",
                                                           "1e-320",
                                                           "65536",
                                                           "99999999",
                                                           "-99999999",
                                                           "1000000000",
                                                           "-1e9",
                                                           "2147483647",
                                                           "4294967295",
                                                           "1000000000000",
                                                           "3999999999999999",
                                                           "9007199254740993",
                                                           "1e18",
                                                           "1e308",
                                                           "9223372036854775807",
                                                           "-9223372036854775808",
                                                           "null"});

// The longest runs of these letters, or of all others.
std::vector<std::string_view> runs_in(std::string_view text, std::string_view letters, bool of_others) {
  std::vector<std::string_view> runs;
  for (std::size_t end = 0; end < text.size();) {
    const std::size_t start =
        of_others ? text.find_first_not_of(letters, end) : text.find_first_of(letters, end);
    if (start == std::string_view::npos) break;
    end = of_others ? text.find_first_of(letters, start) : text.find_first_not_of(letters, start);
    runs.push_back(text.substr(start, end - start));
  }
  return runs;
}

}  // namespace

void mutate_text(std::string& text, unsigned seed) {
  std::minstd_rand random(seed);
  const auto any_of = [&](const auto& items) { return items[random() % items.size()]; };
  const auto kind = random() % 4;
  const auto parts = kind < 2    ? runs_in(text, "0123456789.", false)
                     : kind == 2 ? runs_in(text, " \n\"',:;=[]{}()<>", true)
                                 : runs_in(text, "\n", true);
  if (parts.empty()) return;
  const std::string_view old = any_of(parts);
  std::string fresh(kind < 2 ? any_of(extremes) : any_of(parts));
  if (kind == 3) fresh = random() % 2 == 0 ? "" : fresh.append("\n").append(old);
  text.replace(static_cast<std::size_t>(old.data() - text.data()), old.size(), fresh);
}

}  // namespace levelsim::fuzz
