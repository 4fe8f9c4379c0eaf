#include "sim/app/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "sim/base/text.h"
#include "sim/base/unit_text.h"
#include "sim/search/lane.h"
#include "sim/search/workers/pool.h"
#include "sim/world/fields.h"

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

// Only a figure that is named can have an amount.
Tolerance parse_tolerance(std::string_view text, std::optional<Figure> figure) {
  const Location where{"--tolerance"};
  constexpr double most_percent = 1e6;
  if (text.ends_with('%'))
    return {.percent = parse_number(text.substr(0, text.size() - 1), 0, most_percent, where)};
  if (text.find_first_not_of("0123456789.") == std::string_view::npos) {
    const double share = parse_number(text, 0, most_percent, where);
    if (share >= 1) throw InputError(where, fmt::format("'{0}' is ambiguous; did you mean {0}%?", text));
    return {.percent = 100 * share};
  }
  if (!figure || figure == Figure::share) {
    throw InputError(
        where, fmt::format("'{}' is not a share; write 10%, or frame=1ms,memory=2%,transition=0.5s", text));
  }
  return {.percent = 0,
          .amount = figure == Figure::memory ? parse_bytes(text, where).count
                                             : parse_duration(text, where).count()};
}

template <class Enum>
Enum parse_name(std::string_view name, std::string_view what, const std::string& option) {
  if (const std::optional<Enum> value = enum_named<Enum>(name)) return *value;
  std::string hint = suggestion(name, names_of<Enum>);
  if (hint.empty()) hint = fmt::format("; choose from: {}", fmt::join(names_of<Enum>, ", "));
  throw InputError({option}, fmt::format("unknown {} '{}'{}", what, name, hint));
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
    const auto fault = parse_name<Fault>(name, "fault", "--faults");
    if (equals == std::string_view::npos) {
      throw InputError(where, fmt::format("'{0}' needs a chance from 0 to 1; did you mean {0}=0.1?", name));
    }
    faults[fault] = parse_chance(item.substr(equals + 1), where, name);
  }
}

int parse_players(std::string_view text) {
  return static_cast<int>(whole_number(text, 1, RoamOverrides::max_players, "--players", "2"));
}

void parse_actions(std::string_view text, std::vector<RoamAction>& actions) {
  for (const std::string& name : split_at_commas(text)) {
    const auto action = parse_name<RoamAction>(name, "action", "--actions");
    if (std::ranges::count(actions, action) == 0) actions.push_back(action);
  }
}

void parse_interrupts(std::string_view text, Interrupts& interrupts) {
  for (const std::string& name : split_at_commas(text))
    interrupts[parse_name<Interrupt>(name, "interruption", "--interrupt")] = true;
}

void parse_tolerances(std::string_view text, Tolerances& tolerances) {
  for (const std::string& item : split_at_commas(text)) {
    const std::size_t equals = item.find('=');
    if (equals == std::string::npos) {
      tolerances.values.fill(parse_tolerance(item, std::nullopt));
      continue;
    }
    const auto figure = parse_name<Figure>(item.substr(0, equals), "figure", "--tolerance");
    tolerances[figure] = parse_tolerance(item.substr(equals + 1), figure);
  }
}

void check_baseline_options(const std::string& baseline, const Tolerances& tolerances) {
  if (baseline.empty() && tolerances != Tolerances{})
    throw InputError({"--tolerance"}, "this applies to the findings of a --baseline, and there is none");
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
  return without_trailing_zeros(
      fmt::format("{}.{:09}", chance.per_billion / Chance::certain, chance.per_billion % Chance::certain));
}

std::string wall_time_text(Duration time) {
  if (time % 1s == 0s) return fmt::format("{}s", time / 1s);
  return without_trailing_zeros(fmt::format("{}.{:06}", time / 1ms, (time % 1ms).count())) + "ms";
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
