#pragma once

#include "sim/check/judge.h"
#include "sim/check/ledger/vocabulary.h"
#include "sim/log/read/event_reader.h"

namespace levelsim::logs {

// What a log has given the checks to go on.
struct Evidence {
  explicit Evidence(const Setup& setup, NeedsPolicy policy)
      : runs_core(policy == NeedsPolicy::world), has_ceiling(setup.platform.memory.has_value()) {}

  // A line as the game wrote it.
  void note(const Record& record);

  check::Vocabulary events;
  bool runs_core, has_ceiling;
  bool has_positions = false, tells_how_waits_end = false, has_restore = false;
  bool came_to_rest = false;  // `ended` says that nothing was pending, or that it settled
};

enum class Applicability : std::uint8_t {
  none,     // what it finds may be no more than an event that the game does not write
  partial,  // what it finds is true, but finding nothing proves nothing
  whole,
};

constexpr bool is_about_network(FindingKind kind) {
  return kind >= FindingKind::disagreement && kind <= FindingKind::dropped_peer;
}

// Nothing for a kind that is not found from events.
std::optional<Applicability> applicability(FindingKind kind, const Evidence& evidence);

}  // namespace levelsim::logs
