#pragma once

#include <optional>
#include <string>

#include "levelsim/units.h"
#include "sim/model/enum_names.h"

namespace levelsim {

enum class FindingKind : std::uint8_t {
  soft_lock,
  timeout,
  hitch,
  late_scene,
  thrash,
  leak,
  duplicate,
  out_of_memory,
  assertion,
  unreached,
  no_ground,
  wrong_needs,
  unloaded_in_use,
  open_ticket,
  stale_report,
  overlap,
  lost_request,
  dirty_restart,
  lost_state,
  lost_object,
  bad_save,
  wait_cycle,
  disagreement,
  departed_wait,
  early_message,
  dropped_peer,
  driver_crash,
  driver_hang,
  driver_misuse,
  nondeterminism,
  script_error,
  wrong_level,
  stale_work,
  death_loop,
  growth,
  slow_load,
};

constexpr auto spellings(FindingKind /*tag*/) {
  return spelt("soft_lock", "timeout", "hitch", "late_scene", "thrash", "leak", "duplicate", "out_of_memory",
               "assertion", "unreached", "no_ground", "wrong_needs", "unloaded_in_use", "open_ticket",
               "stale_report", "overlap", "lost_request", "dirty_restart", "lost_state", "lost_object",
               "bad_save", "wait_cycle", "disagreement", "departed_wait", "early_message", "dropped_peer",
               "driver_crash", "driver_hang", "driver_misuse", "nondeterminism", "script_error",
               "wrong_level", "stale_work", "death_loop", "growth", "slow_load");
}

enum class Severity : std::uint8_t { warning, error };
constexpr auto spellings(Severity /*tag*/) { return spelt("warning", "error"); }

// The change to a trigger that would have had a late scene ready in time.
struct Remedy {
  enum class Kind : std::uint8_t { volume, switcher, radius };

  Kind kind = Kind::volume;
  std::string trigger;  // the volume's or the switcher's name
  double distance = 0;  // how many world units sooner it must fire

  bool operator==(const Remedy&) const = default;
};
constexpr auto spellings(Remedy::Kind /*tag*/) { return spelt("volume", "switcher", "radius"); }

// Kind, subject and severity are its identity: what findings are grouped by and shrinking holds fixed.
struct Finding {
  FindingKind kind = FindingKind::assertion;
  std::string subject;
  Severity severity = Severity::error;
  std::string message;  // what happened, as one whole line
  std::string advice;   // what to do about it, as one sentence
  Time at;
  bool injected = false;  // an injected fault caused it, and the message says which
  std::string peer;       // the remote player on whose machine it was found, if any; the message says so too
  Duration amount{};      // a hitch's frame cost, or how late a late scene was; zero for other kinds
  std::optional<Remedy> remedy;
  std::string rests_on;  // the part of a real game that was not modelled and may have caused it
};

}  // namespace levelsim
