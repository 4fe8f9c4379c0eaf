#pragma once

// A point of the search, the values that follow from it, and the world file that holds them.

#include <array>

#include "sim/analysis/facts/engine_settings.h"
#include "sim/analysis/tune/tune.h"
#include "sim/base/yaml_reader.h"

namespace levelsim::analysis {

// The share of a frame's spare time that streaming may take, from the quickest to the most careful.
inline constexpr auto slice_shares = std::to_array({0.9, 0.75, 0.6, 0.5, 0.4, 0.3, 0.22, 0.15, 0.1, 0.05});
// The other scenes that a trigger leaves time for, ahead of its own.
inline constexpr auto queue_lengths = std::to_array(
    {0.0, 0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 64.0, 128.0});

// Changes that are kept or dropped together.
enum class Topic : std::uint8_t {
  activation,
  teardown,
  collider_group,
  load_budget,
  resets,
  unsliced,
  blocking,
  guards
};
constexpr auto spellings(Topic /*tag*/) {
  return spelt("activation", "teardown", "collider_group", "load_budget", "resets", "unsliced", "blocking",
               "guards");
}

// The settings of one try. Whatever is unset stays as the world has it.
struct Plan {
  std::optional<std::size_t> slice;  // in slice_shares
  std::optional<std::size_t> queue;  // in queue_lengths
  bool by_radius = false;  // scenes without volumes get a radius, not earlier gates or more neighbours
  bool tight = false;      // triggers that are longer than need be are shortened
  bool streams = false;    // `load_everything` goes
  std::optional<Duration> unload;
  std::string sweep;
  bool ignores_engine = false;  // settings that the engine lacks are used too
  EnumMap<Topic, bool> dropped;

  EngineSettings engine_settings(const World& world) const {
    return ignores_engine ? EngineSettings() : EngineSettings(world);
  }
};

// The values that do not depend on where things lie: what a frame may do, and when memory is freed.
std::vector<TunedValue> plan_frames(const Setup& setup, const Plan& plan);
// The values that decide how early scenes are asked for. `setup` has the values of plan_frames already.
std::vector<TunedValue> plan_triggers(const Setup& setup, const Plan& plan);

// Writes worlds that extend one world. They take in the overrides, so that each stands by itself.
class Overlay {
 public:
  Overlay(const std::string& world, const Overrides& overrides, std::string output);

  // The text of the world. Fills in what each value was, and drops the changes that change nothing.
  std::string text_with(std::vector<TunedValue>& changes) const;

 private:
  std::string world_, output_;
  Node base_, overridden_;
};

}  // namespace levelsim::analysis
