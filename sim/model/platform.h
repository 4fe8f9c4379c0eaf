#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>

#include "levelsim/geometry.h"
#include "levelsim/units.h"
#include "sim/model/choices.h"
#include "sim/model/enum_names.h"

namespace levelsim {

// What a frame spends its time on.
enum class WorkKind : std::uint8_t {
  base,
  objects,
  scripts,
  colliders,
  bodies,
  teardown,
  load,
  disable,
  reset,
  sweep,
  volume_tests,
  stall,    // waiting for a blocking read
  spike,    // an injected fault
  restore,  // resetting scenes for a restored save, at the price of `reset`
  charged,  // what a driver or a script charges itself
};

constexpr auto spellings(WorkKind /*tag*/) {
  return spelt("base", "objects", "scripts", "colliders", "bodies", "teardown", "load", "disable", "reset",
               "sweep", "volume_tests", "stall", "spike", "restore", "charged");
}

struct FrameSpec {
  int rate = 60;
  Duration base{};     // the game's own work in every frame
  bool vsync = false;  // a long frame lasts a whole number of budgets
  Duration spread{};   // each frame's base is longer or shorter by up to this, evenly

  constexpr Duration budget() const { return Duration((1'000'000'000 + rate / 2) / rate); }
};

struct DiskSpec {
  Duration latency{};
  std::optional<Bytes> bandwidth;  // a second, shared by all reads; none: no limit
  int queue_depth = 1;             // reads whose latencies overlap
  Duration jitter{};               // a read's latency is longer by up to this, evenly
  Chance tail_chance;              // of a read being held up further, by up to `tail`
  Duration tail{};
  std::optional<Bytes> decompression;  // bytes put out a second, one read at a time; none: free
  double compression = 1;              // a scene's size over what is read from the disk
};

// Main-thread time for one of each. Each is at most `max_cost`, so that sums cannot overflow.
struct Costs {
  static constexpr Duration max_cost = 1s;

  Duration object{}, script{}, collider{}, body{};  // to activate
  Duration destroy{};                               // to tear an object down
  Duration load{};                                  // to finish reading an object
  Duration disable{};                               // an object, in the pass before sliced activation
  Duration reset{};                                 // an object, in a restart
  Duration sweep{};                                 // for each object in memory
  Duration volume_test{};
  // Activation and teardown cost (1 + active objects / this) times as much. 0: they do not grow.
  std::int64_t doubles_at = 0;

  // The rest is outside any budget for activation.
  Duration collider_upkeep{}, body_upkeep{};  // in every frame, for each that is active; they grow likewise
  Duration slice{};                           // once in each frame that activates anything
  // An engine's tables double as they fill. This is for each active object, when their number rises to
  // `regrow_at`, to twice that, and so on.
  Duration regrow{};
  std::int64_t regrow_at = 1024;

  constexpr bool has_upkeep() const { return collider_upkeep + body_upkeep > 0s; }
  constexpr bool has_extras() const { return has_upkeep() || slice + regrow > 0s; }
  // How many times `regrow` is paid while the active objects rise from one number to another.
  constexpr std::int64_t regrown(std::int64_t from, std::int64_t to) const {
    std::int64_t moved = 0;
    for (std::int64_t size = regrow_at; size <= to; size *= 2) moved += size > from ? size : 0;
    return moved;
  }
};

// What one scene of a real game was measured to cost, in place of its counts times their prices.
struct SceneCosts {
  Duration load{}, add{}, free{};
};

struct Platform {
  std::string name;
  FrameSpec frame;
  DiskSpec disk;
  std::optional<Bytes> memory;  // the ceiling for scenes and their assets
  Costs costs;
  EnumMap<WorkKind, bool> assumed;  // the figure behind this kind of work is a preset's, not the user's
  std::map<std::string, SceneCosts, std::less<>> scenes;  // by file
};

// No read, frame or walk lasts longer, which keeps sums of them from overflowing.
inline constexpr Duration longest_span = 24h * 365;

inline Duration scaled(Duration each, double factor) {
  const double nanoseconds = static_cast<double>(each.count()) * factor;
  return Duration(rounded(std::min(nanoseconds, static_cast<double>(longest_span.count()))));
}

inline Duration time_to_pass(Bytes bytes, Bytes per_second) {
  return scaled(1s, static_cast<double>(bytes.count) / static_cast<double>(per_second.count));
}

}  // namespace levelsim
