#pragma once

#include <fmt/core.h>
#include <string>
#include <vector>

#include "sim/base/text.h"
#include "sim/check/findings.h"
#include "sim/check/state/run_state.h"
#include "sim/model/run_result.h"

// Phrases that the messages of several checks share.

namespace levelsim::check {

// "a", "a and b", "a, b and c", and past a handful "a, b, c, d, e and 7 more". `unnamed` counts further ones.
std::string listed(const std::vector<std::string>& items, std::size_t unnamed = 0);
// "p1 and level one".
std::string holders_of(const RunState& run_state, SceneId scene);
// "door and camera": the participants whose tickets are open.
std::string still_awaited(const RunState& run_state);
// "the restart", "the transition to two", "the save to slot a".
std::string describe(const RunState& run_state, const ev::Requested& request);
// "restart", the level or the slot.
std::string_view subject_of(const RunState& run_state, const ev::Requested& request);
// "12 ms to activate 300 objects of cave".
std::string describe(const RunState& run_state, const Cause& cause);
std::string describe(const Cause& cause, std::string_view scene);
// Two amounts that differ, with as many digits as show it.
std::pair<std::string, std::string> told_apart(Duration a, Duration b);
std::pair<std::string, std::string> told_apart(Bytes a, Bytes b);
// "door of cave is 'shut' but should be 'open'", for the first key that differs. The values are those of
// scenes or of players.
template <class Owner>
std::string first_difference(const RunState& run_state, const std::map<std::pair<Owner, Name>, Name>& found,
                             const std::map<std::pair<Owner, Name>, Name>& expected) {
  const auto [got, wanted] = std::ranges::mismatch(found, expected);
  const bool is_extra = wanted == expected.end() || (got != found.end() && got->first < wanted->first);
  if (is_extra && got == found.end()) return "nothing differs";
  const std::pair<Owner, Name> key = is_extra ? got->first : wanted->first;
  const auto value_in = [&](const auto& values) {
    const auto entry = values.find(key);
    return entry == values.end() ? "unset" : fmt::format("'{}'", run_state.name(entry->second));
  };
  return fmt::format("{} of {} is {} but should be {}", run_state.name(key.second), run_state.name(key.first),
                     value_in(found), value_in(expected));
}
std::vector<Cause> dearest_first(std::span<const Cause> causes);
std::string advice_on_lost_report(const RunState& run_state);
// `setting` names a guard. If the guard is off, switching it on is the advice.
std::string advise(bool guard_is_on, std::string_view setting, std::string_view otherwise);

template <class What, class... Events>
inline constexpr bool is_one_of = (std::is_same_v<What, Events> || ...);

// The base of every check. A check declares `on(const X&)` for each event that it reads, and sees the
// RunState with that event applied; `before(const X&)` sees the RunState without it. X may also be a Passage
// or a FrameEnded. `conclude(RunResult&)` adds to the run's result. These members are found at compile time.
class Check {
 public:
  Check(const RunState& shared_state, Findings& run_findings)
      : run_state(shared_state), world(shared_state.world), findings(run_findings) {}

  Time now() const { return run_state.clock.now; }
  template <class Key>
  std::string_view name(Key key) const {
    return run_state.name(key);
  }

  const RunState& run_state;
  const World& world;
  Findings& findings;
};

}  // namespace levelsim::check
