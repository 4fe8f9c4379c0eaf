#include "bench/scoreboard/options.h"

#include <algorithm>
#include <charconv>

#include "sim/base/input_error.h"
#include "sim/base/text.h"

namespace levelsim::scoreboard {
namespace {

std::int64_t count_for(std::string_view option, std::string_view text) {
  constexpr std::int64_t most = 1'000'000'000;
  std::int64_t count = 0;
  const char* end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, count);
  if (parsed.ec != std::errc{} || parsed.ptr != end || count < 0 || count > most)
    throw InputError({std::string(option)}, "expected a whole number from 0 to " + std::to_string(most));
  return count;
}

std::vector<Bug> bugs_named(const std::vector<std::string_view>& names) {
  std::vector<Bug> bugs;
  std::vector<std::string_view> known;
  for (const Bug& bug : planted_bugs()) {
    known.insert(known.end(), {bug.name, bug.fixed});
    const auto selects = [&](std::string_view name) { return name == bug.name || name == bug.fixed; };
    if (names.empty() || std::ranges::any_of(names, selects)) bugs.push_back(bug);
  }
  for (const std::string_view name : names) {
    if (std::ranges::find(known, name) == known.end())
      throw InputError("unknown bug or twin '" + std::string(name) + "'" + suggestion(name, known));
  }
  return bugs;
}

}  // namespace

Options parse_options(std::span<const std::string_view> words) {
  Options options;
  constexpr std::array<std::string_view, 3> flags{"--campaigns", "--cpu-ms", "--fixed-runs"};
  const std::array counts{&options.campaigns, &options.cpu_ms, &options.fixed_runs};
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const auto flag = static_cast<std::size_t>(std::ranges::find(flags, word) - flags.begin());
    if (flag < flags.size()) {
      *counts[flag] = count_for(word, ++i < words.size() ? words[i] : "");
    } else if (word == "-h" || word == "--help") {
      options.help = true;
    } else if (word.starts_with('-')) {
      throw InputError("unknown option '" + std::string(word) + "'" + suggestion(word, flags));
    } else {
      names.push_back(word);
    }
  }
  options.bugs = bugs_named(names);
  return options;
}

}  // namespace levelsim::scoreboard
