#include <cmath>

#include "sim/result_file/parts.h"

namespace levelsim::result_file {
namespace {

NamedCause as_cause(const Node& node) {
  const Members members(node);
  return {members.text("scene"), as_named<WorkKind>(members.require("work")),
          members.count("count", INT64_MAX), as_cost(members.require("cost_us"))};
}

// Without its cost, which stands beside it.
WorstFrame as_worst_frame(const Node& node) {
  const Members members(node);
  return {.seed = members.unsigned_number("seed"),
          .at = members.moment("at_us"),
          .causes = members.list("causes", as_cause)};
}

LeastLead as_lead(const Node& node) {
  const Members members(node);
  return {members.microseconds("us"), members.unsigned_number("seed"), members.text("scene")};
}

std::map<Duration, std::int64_t> read_histogram(const Members& frames) {
  frames.require("histogram_ns");
  std::map<Duration, std::int64_t> histogram;
  std::int64_t total = 0;
  for (const Node& pair : frames.items("histogram_ns")) {
    if (!pair.is_list() || pair.children.size() != 2) pair.fail("expected [cost, frames]");
    const std::int64_t count = as_count(pair.children[1], 0, max_total);
    total += count;
    if (total > max_total) pair.fail("there are too many frames");
    histogram[Duration(as_count(pair.children[0], 0, max_duration.count()))] += count;
  }
  if (total != frames.count("count")) frames.require("histogram_ns").fail("this does not add up to `count`");
  return histogram;
}

template <class Figures>
void read_frames(const Members& frames, Figures& statistics) {
  statistics.frame_costs = read_histogram(frames);
  statistics.frames_over_budget = frames.count("over_budget");
  statistics.worst_frame = frames.optional("worst", as_worst_frame);
  if (statistics.worst_frame) statistics.worst_frame->cost = as_cost(frames.require("worst_us"));
}

MachineStatistics as_machine(const Node& node) {
  const Members members(node), frames(members.require("frames"));
  MachineStatistics machine{.platform = members.text("platform"),
                            .budget = frames.microseconds("budget_us"),
                            .peak_memory = members.optional("peak_memory_bytes", as_size).value_or(Bytes{})};
  read_frames(frames, machine);
  return machine;
}

std::chrono::microseconds read_simulated(const Members& scenario) {
  if (const Node* exact = scenario.find("simulated_us")) return std::chrono::microseconds(as_sum(*exact));
  constexpr std::int64_t most_seconds = max_sum / 1'000'000;
  return std::chrono::microseconds(
      std::llround(as_number(scenario.require("simulated_s"), 0, most_seconds) * 1e6));
}

}  // namespace

Statistics read_statistics(const Members& scenario) {
  const Members volumes(scenario.require("volumes"));
  Statistics statistics{.runs = as_sum(scenario.require("runs")),
                        .simulated = read_simulated(scenario),
                        .digest = as_unsigned(scenario.require("digest"), 16),
                        .volume_tests = volumes.count("tests"),
                        .most_volume_tests = volumes.count("most_in_a_frame"),
                        .volume_test_time = as_cost(volumes.require("time_us"), Duration(max_sum)),
                        .peak_memory = as_size(scenario.require("peak_memory_bytes")),
                        .least_lead = scenario.optional("least_lead", as_lead),
                        .longest_boot = as_cost(scenario.require("longest_boot_us")),
                        .longest_transition = as_cost(scenario.require("longest_transition_us")),
                        .steps = scenario.count("steps"),
                        .faults = scenario.count("faults")};
  read_frames(Members(scenario.require("frames")), statistics);
  for (const Node& entry : scenario.entries("sometimes")) statistics.sometimes[entry.key] = as_flag(entry);
  for (const Node& entry : scenario.entries("machines")) statistics.machines[entry.key] = as_machine(entry);
  return statistics;
}

WorstResult as_worst(const Node& node) {
  const Members members(node);
  WorstResult worst{
      .frame = members.optional("frame", as_worst_frame),
      .frame_replay = members.text("replay"),
      .memory_replay = members.text("memory_replay"),
      .lead_replay = members.text("lead_replay"),
      .bound = members.optional("bound_us", as_microseconds),
      .reason = members.text("reason"),
      .situation = members.text("situation"),
      .assumptions = members.texts("assumptions"),
      .players = static_cast<int>(members.count("players", INT32_MAX)),
      .holds_scenes = members.flag("holds_scenes"),
      .memory_seed = members.optional("memory_seed", [](const Node& seed) { return as_unsigned(seed, 10); })};
  if (worst.frame) worst.frame->cost = members.microseconds("found_us");
  for (const Node& entry : members.entries("bound_parts_us"))
    worst.bound_parts[key_as_named<WorkKind>(entry)] = as_microseconds(entry);
  return worst;
}

}  // namespace levelsim::result_file
