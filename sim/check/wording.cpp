#include "sim/check/check.h"

#include <fmt/core.h>

namespace levelsim::check {

std::string listed(const std::vector<std::string>& items, std::size_t unnamed) {
  constexpr std::size_t handful = 5;
  const std::size_t all = items.size() + unnamed;
  const std::size_t shown = std::min(all > handful + 1 ? handful : all, items.size());
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == all ? " and " : ", ";
    text += items[i];
  }
  return shown == all ? text : fmt::format("{} and {} more", text, all - shown);
}

std::string holders_of(const RunState& run_state, SceneId scene) {
  std::vector<std::string> holders;
  for (const SceneHolder& hold : run_state.scenes[scene].holds) {
    const bool is_common_noun = hold.kind > Holder::Kind::script && hold.kind != Holder::Kind::peer;
    const std::string_view prefix = hold.kind == Holder::Kind::level ? "level "
                                    : is_common_noun                 ? "the "
                                                                     : "";
    holders.push_back(fmt::format("{}{}", prefix, run_state.name(hold.holder)));
  }
  return listed(holders);
}

std::string still_awaited(const RunState& run_state) {
  std::vector<std::string> names;
  for (const Wait& wait : run_state.waits.all()) names.emplace_back(run_state.name(wait.who));
  return listed(names);
}

std::string describe(const RunState& run_state, const ev::Requested& request) {
  if (request.kind == RequestKind::restart) return "the restart";
  return fmt::format("the {} {} {}{}", name_of(request.kind),
                     request.kind == RequestKind::restore ? "of" : "to",
                     request.kind == RequestKind::transition ? "" : "slot ", subject_of(run_state, request));
}

std::string_view subject_of(const RunState& run_state, const ev::Requested& request) {
  if (request.kind == RequestKind::transition && request.level) return run_state.name(request.level);
  return request.slot ? run_state.name(request.slot) : name_of(request.kind);
}

std::string first_difference(const RunState& run_state, const Values& found, const Values& expected) {
  const auto [got, wanted] = std::ranges::mismatch(found, expected);
  const bool is_extra = wanted == expected.end() || (got != found.end() && got->first < wanted->first);
  if (is_extra && got == found.end()) return "nothing differs";
  const StateKey key = is_extra ? got->first : wanted->first;
  const auto value_in = [&](const Values& values) {
    const auto entry = values.find(key);
    return entry == values.end() ? "unset" : fmt::format("'{}'", run_state.name(entry->second));
  };
  return fmt::format("{} of {} is {} in place of {}", run_state.name(key.second), run_state.name(key.first),
                     value_in(found), value_in(expected));
}

std::vector<Cause> dearest_first(std::span<const Cause> causes) {
  std::vector<Cause> sorted(causes.begin(), causes.end());
  std::ranges::stable_sort(sorted, std::ranges::greater(), &Cause::cost);
  return sorted;
}

std::string advise(bool guard_is_on, std::string_view setting, std::string_view otherwise) {
  return guard_is_on ? std::string(otherwise) : fmt::format("Switch guards.{} on.", setting);
}

}  // namespace levelsim::check
