// Sets of scenes that are needed at once and cannot fit memory.

#include "levelsim/memory_ledger.h"
#include "sim/analysis/lint/rules.h"
#include "sim/base/text.h"

namespace levelsim::analysis {
namespace {

// The fewest cuts that save `excess`, if only one part of a scene is needed at a time. Empty if none can.
std::vector<SplitAdvice> splits_that_save(const World& world, std::span<const SceneId> scenes, Bytes excess) {
  constexpr std::int64_t most_parts = 64;
  std::vector<std::int64_t> parts(scenes.size(), 1);
  const auto part_of = [&](std::size_t i) { return world.scenes[scenes[i]].memory.count / parts[i]; };
  for (std::int64_t left = excess.count; left > 0;) {
    std::size_t largest = 0;
    for (std::size_t i = 0; i < scenes.size(); ++i) largest = part_of(i) > part_of(largest) ? i : largest;
    if (scenes.empty() || parts[largest] == most_parts) return {};
    left -= part_of(largest);
    ++parts[largest];
    left += part_of(largest);
  }
  std::vector<SplitAdvice> splits;
  for (std::size_t i = 0; i < scenes.size(); ++i) {
    if (parts[i] > 1) splits.push_back({world.scenes[scenes[i]].name, parts[i]});
  }
  std::ranges::stable_sort(splits, std::ranges::greater(), &SplitAdvice::parts);
  return splits;
}

class MemoryRule {
 public:
  MemoryRule(const WorldFacts& facts, const PlaceSamples& samples, LintFindings& findings)
      : facts_(facts),
        world_(facts.world),
        samples_(samples),
        ceiling_(*facts.setup.platform.memory),
        findings_(findings) {}

  void apply() {
    const std::size_t before = findings_.size();
    std::vector<ResidentSet> residents;
    for (const LevelId level : places_of_play(world_)) {
      const ResidentSet resident = samples_.heaviest(level, facts_.players, Measure::memory);
      if (Bytes{resident.weight} <= ceiling_) {
        residents.push_back(resident);
      } else if (world_.streaming.load_everything) {
        return report("load_everything", Bytes{resident.weight}, "loading every scene at boot",
                      "Switch streaming.load_everything off.");
      } else {
        report_set(resident);
      }
    }
    for (const ResidentSet& resident : residents) check_transitions(resident, residents);
    if (findings_.size() == before) check_garbage(residents);
  }

 private:
  void report(const std::string& subject, Bytes needed, const std::string& what, const std::string& cure,
              const std::vector<SplitAdvice>& splits = {}) {
    findings_.push_back(
        {.rule = LintRule::memory,
         .subject = subject,
         .message = fmt::format("{} takes {} of memory, which is {} more than the platform's {}", what,
                                to_text(needed), to_text(needed - ceiling_), to_text(ceiling_)),
         .advice = cure,
         .memory = needed - ceiling_,
         .splits = splits});
  }

  // Two levels are in memory during a transition, so each may have half.
  void report_level(LevelId level, Bytes needed, const std::string& subject, const std::string& what) {
    const std::string& name = world_.levels[level].name;
    const std::int64_t parts =
        divide_up(2 * samples_.heaviest(level, 0, Measure::memory).weight, ceiling_.count);
    const SplitAdvice split{name, std::max<std::int64_t>(parts, 2), true};
    report(subject, needed, what,
           fmt::format("Split level {} into {} levels, so that any two fit during a transition.", name,
                       split.parts),
           {split});
  }

  void report_set(ResidentSet resident) {
    const Bytes needed{resident.weight};
    int fitting = static_cast<int>(resident.player_scenes.size());
    while (fitting >= 0 &&
           Bytes{samples_.heaviest(resident.level, fitting, Measure::memory).weight} > ceiling_)
      --fitting;
    if (fitting < 0 && resident.level) {
      const std::string& name = world_.levels[resident.level].name;
      return report_level(resident.level, needed, name, "level " + name);
    }
    std::ranges::stable_sort(resident.scenes, std::ranges::greater(),
                             [&](SceneId id) { return world_.scenes[id].memory; });
    const std::vector<SplitAdvice> splits = splits_that_save(world_, resident.scenes, needed - ceiling_);
    std::vector<std::string> cuts;
    for (const SplitAdvice& split : std::span(splits).first(std::min<std::size_t>(splits.size(), 3)))
      cuts.push_back(fmt::format("{} into {} parts", split.name, split.parts));
    if (splits.size() > cuts.size()) cuts.push_back(fmt::format("{} more", splits.size() - cuts.size()));
    const std::string who =
        resident.player_scenes.empty()
            ? " all the time"
            : fmt::format(" for {} in {}", counted(std::ssize(resident.player_scenes), "player"),
                          scene_list(world_, resident.player_scenes));
    report(
        world_.scenes[resident.scenes.front()].name, needed,
        fmt::format("keeping {} loaded{}", scene_list(world_, resident.scenes), who),
        fmt::format("{}Make the volumes, radius or neighbour depth smaller, {}.",
                    fitting > 0 ? fmt::format("There is room for {} only. ", counted(fitting, "player")) : "",
                    cuts.empty() ? "or make the shared assets smaller"
                                 : fmt::format("or split {}", fmt::join(cuts, ", "))),
        splits);
  }

  void check_transitions(const ResidentSet& from, const std::vector<ResidentSet>& residents) {
    for (const ResidentSet& to : residents) {
      if (!to.level || to.level == from.level) continue;
      if (from.level && std::ranges::count(world_.levels[from.level].next, to.level) == 0) continue;
      std::vector<SceneId> both = from.scenes;
      both.insert(both.end(), to.scenes.begin(), to.scenes.begin() + static_cast<std::ptrdiff_t>(to.fixed));
      const Bytes needed = memory_of(world_, both);
      if (needed <= ceiling_) continue;
      const std::string& name = world_.levels[to.level].name;
      report_level(from.level && from.weight > to.weight ? from.level : to.level, needed, name,
                   fmt::format("the transition from {} to {}, during which both are loaded,",
                               from.level ? world_.levels[from.level].name : "the open world", name));
    }
  }

  void check_garbage(const std::vector<ResidentSet>& residents) {
    const SweepPolicy& policy = world_.streaming.sweep;
    if (policy.after_unload || policy.every || policy.quiet || policy.pressure || !leaves_garbage(world_))
      return;
    Bytes most;
    for (const ResidentSet& resident : residents) {
      MemoryLedger memory(world_);
      for (const SceneId id : world_.scenes.ids()) {
        const bool is_resident = std::ranges::count(resident.scenes, id) > 0;
        // Each loading screen sweeps what the level before it has left.
        const bool is_swept = world_.flow.loading_screen && world_.level_around(id) != resident.level;
        if (!facts_.demands[id].wanted || (is_swept && !is_resident)) continue;
        memory.claim(id);
        memory.arrive(id);
        if (!is_resident) memory.release(id, true);
      }
      most = std::max(most, memory.used());
    }
    if (most <= ceiling_) return;
    report("sweep", most, "unused assets are never freed, so after a visit to every scene the game",
           "Free unused assets, for example with streaming.sweep: under_pressure.");
  }

  const WorldFacts& facts_;
  const World& world_;
  const PlaceSamples& samples_;
  Bytes ceiling_;
  LintFindings& findings_;
};

}  // namespace

void lint_memory(const WorldFacts& facts, const PlaceSamples& samples, LintFindings& findings) {
  if (facts.setup.platform.memory) MemoryRule(facts, samples, findings).apply();
}

}  // namespace levelsim::analysis
