// Sets of scenes that are needed at once and cannot fit memory.

#include "levelsim/memory_ledger.h"
#include "sim/advice/lint/rules.h"
#include "sim/report/wording.h"

namespace levelsim::advice {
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
  MemoryRule(const Survey& survey, const Haunts& haunts, LintFindings& findings)
      : survey_(survey),
        world_(survey.world),
        haunts_(haunts),
        ceiling_(*survey.setup.platform.memory),
        findings_(findings) {}

  void apply() {
    const std::size_t before = findings_.size();
    std::vector<Crowd> crowds;
    for (const LevelId level : places_of_play(world_)) {
      const Crowd crowd = haunts_.heaviest(level, survey_.players, Measure::memory);
      if (Bytes{crowd.weight} <= ceiling_) {
        crowds.push_back(crowd);
      } else if (world_.streaming.load_everything) {
        return report("load_everything", Bytes{crowd.weight}, "loading every scene at boot",
                      "Switch streaming.load_everything off.");
      } else {
        report_crowd(crowd);
      }
    }
    for (const Crowd& crowd : crowds) check_transitions(crowd, crowds);
    if (findings_.size() == before) check_garbage(crowds);
  }

 private:
  void report(const std::string& subject, Bytes needed, const std::string& what, const std::string& cure,
              const std::vector<SplitAdvice>& splits = {}) {
    findings_.push_back({.rule = LintRule::memory,
                         .subject = subject,
                         .message = fmt::format("{} takes {} of {}: {} too much", what, to_text(needed),
                                                to_text(ceiling_), to_text(needed - ceiling_)),
                         .advice = cure,
                         .memory = needed - ceiling_,
                         .splits = splits});
  }

  // Two levels are in memory during a transition, so each may have half.
  void report_level(LevelId level, Bytes needed, const std::string& subject, const std::string& what) {
    const std::string& name = world_.levels[level].name;
    const std::int64_t parts =
        divide_up(2 * haunts_.heaviest(level, 0, Measure::memory).weight, ceiling_.count);
    const SplitAdvice split{name, std::max<std::int64_t>(parts, 2), true};
    report(subject, needed, what,
           fmt::format("Split level {} into {} levels, so that any two fit during a transition.", name,
                       split.parts),
           {split});
  }

  void report_crowd(Crowd crowd) {
    const Bytes needed{crowd.weight};
    int fitting = static_cast<int>(crowd.stands.size());
    while (fitting >= 0 && Bytes{haunts_.heaviest(crowd.level, fitting, Measure::memory).weight} > ceiling_)
      --fitting;
    if (fitting < 0 && crowd.level) {
      const std::string& name = world_.levels[crowd.level].name;
      return report_level(crowd.level, needed, name, "level " + name);
    }
    std::ranges::stable_sort(crowd.scenes, std::ranges::greater(),
                             [&](SceneId id) { return world_.scenes[id].memory; });
    const std::vector<SplitAdvice> splits = splits_that_save(world_, crowd.scenes, needed - ceiling_);
    std::vector<std::string> cuts;
    for (const SplitAdvice& split : std::span(splits).first(std::min<std::size_t>(splits.size(), 3)))
      cuts.push_back(fmt::format("{} into {} parts", split.name, split.parts));
    if (splits.size() > cuts.size()) cuts.push_back(fmt::format("{} more", splits.size() - cuts.size()));
    const std::string who = crowd.stands.empty() ? "the persistent scenes"
                                                 : fmt::format("with {} in {}, the scenes",
                                                               counted(std::ssize(crowd.stands), "player"),
                                                               scene_list(world_, crowd.stands));
    report(world_.scenes[crowd.scenes.front()].name, needed,
           fmt::format("{} {} are needed at once, which", who, scene_list(world_, crowd.scenes)),
           fmt::format("{}Shorten the triggers, {}.",
                       fitting > 0 ? fmt::format("There is room for {}. ", counted(fitting, "player")) : "",
                       cuts.empty() ? "or make the shared assets smaller"
                                    : fmt::format("or split {}", fmt::join(cuts, ", "))),
           splits);
  }

  void check_transitions(const Crowd& from, const std::vector<Crowd>& crowds) {
    for (const Crowd& to : crowds) {
      if (!to.level || to.level == from.level) continue;
      if (from.level && std::ranges::count(world_.levels[from.level].next, to.level) == 0) continue;
      std::vector<SceneId> both = from.scenes;
      both.insert(both.end(), to.scenes.begin(), to.scenes.begin() + static_cast<std::ptrdiff_t>(to.fixed));
      const Bytes needed = memory_of(world_, both);
      if (needed <= ceiling_) continue;
      const std::string& name = world_.levels[to.level].name;
      report_level(from.level && from.weight > to.weight ? from.level : to.level, needed, name,
                   fmt::format("the transition from {} to {}, which holds both,",
                               from.level ? world_.levels[from.level].name : "the open world", name));
    }
  }

  void check_garbage(const std::vector<Crowd>& crowds) {
    const SweepPolicy& policy = world_.streaming.sweep;
    if (policy.after_unload || policy.every || policy.quiet || policy.pressure || !leaves_garbage(world_))
      return;
    Bytes most;
    for (const Crowd& crowd : crowds) {
      MemoryLedger ledger(world_);
      for (const SceneId id : world_.scenes.ids()) {
        if (!survey_.demands[id].wanted) continue;
        ledger.claim(id);
        ledger.arrive(id);
        if (std::ranges::count(crowd.scenes, id) == 0) ledger.release(id, true);
      }
      most = std::max(most, ledger.used());
    }
    if (most <= ceiling_) return;
    report("sweep", most, "nothing is ever swept, so what a visit to every scene leaves behind",
           "Set streaming.sweep, as to under_pressure.");
  }

  const Survey& survey_;
  const World& world_;
  const Haunts& haunts_;
  Bytes ceiling_;
  LintFindings& findings_;
};

}  // namespace

void lint_memory(const Survey& survey, const Haunts& haunts, LintFindings& findings) {
  if (survey.setup.platform.memory) MemoryRule(survey, haunts, findings).apply();
}

}  // namespace levelsim::advice
