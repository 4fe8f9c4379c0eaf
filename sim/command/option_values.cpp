#include "sim/command/option_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "sim/input/units.h"
#include "sim/model/text.h"
#include "sim/search/lane.h"
#include "sim/search/workers/pool.h"

namespace levelsim {
namespace {

// For "10k" and the like.
void refuse_multiplier(std::string_view text, const std::string& option) {
  const std::size_t digits = text.find_first_not_of("0123456789");
  if (digits == 0 || digits != text.size() - 1) return;
  const bool thousands = text.back() == 'k' || text.back() == 'K';
  if (!thousands && text.back() != 'M') return;
  throw InputError({option}, fmt::format("'{}' is not a number; did you mean {}{}?", text,
                                         text.substr(0, digits), thousands ? "000" : "000000"));
}

std::int64_t whole_number(std::string_view text, std::int64_t low, std::int64_t high,
                          const std::string& option, std::string_view example) {
  if (text.empty()) throw InputError({option}, fmt::format("needs a number, as in {} {}", option, example));
  refuse_multiplier(text, option);
  try {
    return parse_count(text, low, high, {option});
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}; for example {} {}", error.what(), option, example));
  }
}

}  // namespace

std::uint64_t parse_seed(std::string_view text) {
  // Leaves room above for the seeds of the longest campaign.
  constexpr std::int64_t highest = 9'000'000'000'000'000'000;
  return static_cast<std::uint64_t>(whole_number(text, 0, highest, "--seed", "17"));
}

std::int64_t parse_runs(std::string_view text) {
  return whole_number(text, 1, 1'000'000'000'000, "--runs", "1000");
}

std::int64_t parse_bound(std::string_view text, std::int64_t low, const std::string& option) {
  return whole_number(text, low, 1'000'000'000, option, "10");
}

int parse_jobs(std::string_view text) {
  return static_cast<int>(whole_number(text, 1, max_jobs, "--jobs", "4"));
}

Shard parse_shard(std::string_view text) {
  static_assert(Shard::max_count == lane_count);
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) {
    throw InputError({"--shard"}, fmt::format("'{}' is not of the form I/N; for example --shard 2/8", text));
  }
  const auto count = static_cast<int>(whole_number(text.substr(slash + 1), 1, lane_count, "--shard", "2/8"));
  return {static_cast<int>(whole_number(text.substr(0, slash), 1, count, "--shard", "2/8")), count};
}

Duration parse_wall_time(std::string_view text, const std::string& option) {
  const Duration time = parse_duration(text, {option});
  if (time == 0s)
    throw InputError({option}, fmt::format("must be more than zero; for example {} 60s", option));
  return time;
}

void parse_faults(std::string_view text, FaultOverrides& faults) {
  const Location where{"--faults"};
  for (const std::string& item : split_at_commas(text)) {
    const std::size_t equals = item.find('=');
    std::string name(item.substr(0, equals));
    std::erase(name, ' ');
    const std::optional<Fault> fault = enum_named<Fault>(name);
    if (!fault) {
      const std::string hint = suggestion(name, names_of<Fault>);
      throw InputError(
          where, fmt::format("unknown fault '{}'{}", name,
                             hint.empty() ? fmt::format("; choose from: {}", fmt::join(names_of<Fault>, ", "))
                                          : hint));
    }
    if (equals == std::string_view::npos) {
      throw InputError(where, fmt::format("'{0}' has no chance; did you mean {0}=0.1?", name));
    }
    faults[*fault] = parse_chance(item.substr(equals + 1), where, name);
  }
}

void parse_platforms(const std::string& text, std::vector<std::string>& platforms) {
  std::error_code ignored;
  for (const std::string& name :
       std::filesystem::exists(text, ignored) ? std::vector{text} : split_at_commas(text)) {
    if (name.empty())
      throw InputError({"--platform"}, fmt::format("'{}' has an empty name; for example ps4,switch", text));
    if (std::ranges::count(platforms, name) == 0) platforms.push_back(name);
  }
}

std::vector<std::string> split_at_commas(std::string_view text) {
  std::vector<std::string> parts;
  for (std::size_t start = 0, end = 0; start <= text.size(); start = end + 1) {
    end = std::min(text.find(',', start), text.size());
    std::string& part = parts.emplace_back(text.substr(start, end - start));
    part.erase(part.find_last_not_of(' ') + 1).erase(0, part.find_first_not_of(' '));
  }
  return parts;
}

std::string chance_text(Chance chance) {
  std::string text =
      fmt::format("{}.{:09}", chance.per_billion / Chance::certain, chance.per_billion % Chance::certain);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

std::string faults_text(const FaultOverrides& faults) {
  std::string text;
  for (const Fault fault : all_of<Fault>()) {
    if (const auto& chance = faults[fault]) {
      text += fmt::format("{}{}={}", text.empty() ? "" : ",", name_of(fault), chance_text(*chance));
    }
  }
  return text;
}

}  // namespace levelsim
