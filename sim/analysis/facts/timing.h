#pragma once

// How long one scene takes to come up on a machine that has nothing else to do.

#include "sim/analysis/bound/work_cost.h"
#include "sim/model/setup.h"

namespace levelsim::analysis {

// Frames of an activation that all do the same work.
struct Stage {
  enum class Kind : std::uint8_t { whole, disable, slice, collider_group, bodies };

  Kind kind;
  WorkCost cost;       // of one frame
  std::int64_t count;  // done in one frame
  std::int64_t frames = 1;
};

std::vector<Stage> activation_stages(const World& world, const Costs& costs, const Scene& scene,
                                     bool at_once);

// The most of `count` objects that one frame takes under the rule, if together they cost `cost`.
std::int64_t slice_size(const Slicing& rule, const EngineRules& engine, std::int64_t count, Duration cost);

// A time that varies with the disk, and with where in a frame things fall.
struct TimeRange {
  Duration least{}, most{};

  TimeRange operator+(const TimeRange& other) const { return {least + other.least, most + other.most}; }
};

// The size of the scene and of those of its assets that none of `resident` has brought.
Bytes bytes_to_read(const World& world, const Scene& scene, std::span<const SceneId> resident = {});
TimeRange disk_time(const DiskSpec& disk, Bytes bytes);
// The time from the request until the scene is loaded.
TimeRange load_time(const Setup& setup, const Scene& scene, std::span<const SceneId> resident = {});
// The time from crossing a trigger until a loaded scene is active.
TimeRange activation_time(const Setup& setup, const Scene& scene);

// The most that the game's own work takes of a frame, and what that leaves, which may be negative.
Duration costliest_base(const FrameSpec& frame);
inline Duration spare_time(const FrameSpec& frame) { return frame.budget() - costliest_base(frame); }

inline double top_speed(const PlayerSettings& players) { return players.sprint.value_or(players.speed); }
inline double seconds_in(Duration time) { return static_cast<double>(time.count()) / 1e9; }
inline std::int64_t divide_up(std::int64_t whole, std::int64_t part) { return (whole + part - 1) / part; }

}  // namespace levelsim::analysis
