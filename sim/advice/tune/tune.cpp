// The search: cure what fails, take memory off, drop what is not needed, and confirm on fresh seeds. A fresh
// seed that fails joins those of the search, and the next confirmation has new ones.

#include "sim/advice/facts/resident_sets.h"
#include "sim/advice/tune/evaluator.h"

namespace levelsim {
namespace analysis {
namespace {

constexpr auto hystereses = std::to_array<Duration>({0s, 500ms, 1s, 2s, 3s, 5s, 10s, 20s, 60s});
// From the most sweeps to the fewest.
constexpr auto sweep_policies =
    std::to_array<std::string_view>({"after_unload", "quiet", "under_pressure", "never"});
constexpr std::size_t middle_slice = 3, smallest_slice_for_proof = 6;

// What is wrong with a draft, the worst first. Less is better.
struct Problems {
  bool breaks = false;  // something that the world got right before
  bool hitch = false, late = false, out_of_memory = false, thrash = false;

  auto operator<=>(const Problems&) const = default;
};

bool is_tuned_for(FindingKind kind) {
  return kind == FindingKind::hitch || kind == FindingKind::late_scene ||
         kind == FindingKind::out_of_memory || kind == FindingKind::thrash;
}

bool has_new_findings(const TuneRuns& runs, const TuneRuns& before) {
  return std::ranges::any_of(runs.subjects, [&](const auto& entry) {
    if (is_tuned_for(entry.first)) return false;
    // Each of a scenario's checks is a matter of its own.
    return !before.has(entry.first) ||
           (entry.first == FindingKind::assertion &&
            !std::ranges::includes(before.subjects.at(entry.first), entry.second));
  });
}

class Tuner {
 public:
  explicit Tuner(const TuneRequest& request)
      : request_(request), evaluator_(request), original_(evaluator_.draft({})), best_(original_) {}

  Tuning tune() {
    constexpr int most_confirmations = 8;
    cure();
    save_memory();
    cure();
    drop_needless_changes();
    Seeds fresh{request_.first_seed + static_cast<std::uint64_t>(request_.search_runs),
                request_.confirm_runs};
    TuneRuns after = evaluator_.play(best_, fresh);
    for (int round = 1; round < most_confirmations && learn_from(after); ++round) {
      fresh.first += static_cast<std::uint64_t>(fresh.count);
      after = evaluator_.play(best_, fresh);
    }
    return conclude(fresh, after);
  }

 private:
  Problems problems_of(const Draft& draft, const TuneRuns& runs, const TuneRuns& before) const {
    return {.breaks = has_new_findings(runs, before) ||
                      draft.count(LintRule::unreachable) > original_.count(LintRule::unreachable),
            .hitch = draft.must_hitch() || runs.has(FindingKind::hitch),
            .late = draft.can_be_late() || runs.has(FindingKind::late_scene),
            .out_of_memory = runs.has(FindingKind::out_of_memory),
            .thrash = runs.has(FindingKind::thrash)};
  }
  Problems problems_of(const Draft& draft) {
    return problems_of(draft, evaluator_.search_runs(draft), evaluator_.search_runs(original_));
  }
  Bytes peak_of(const Draft& draft) { return evaluator_.search_runs(draft).peak_memory; }
  // The model speaks first, which spares the runs.
  bool hitches(const Draft& draft) {
    return draft.must_hitch() || evaluator_.search_runs(draft, FindingKind::hitch).has(FindingKind::hitch);
  }
  bool is_late(const Draft& draft) {
    return draft.can_be_late() ||
           evaluator_.search_runs(draft, FindingKind::late_scene).has(FindingKind::late_scene);
  }

  template <class Change>
  Draft varied(const Draft& draft, Change change) const {
    Plan plan = draft.plan;
    change(plan);
    return evaluator_.draft(plan);
  }

  // A saving of less than 1% is not worth a change, and none is worth the proof that frames fit.
  bool is_better(const Draft& draft, const Draft& rival) {
    if ((draft.must_hitch() && !rival.must_hitch()) || (draft.can_be_late() && !rival.can_be_late()))
      return false;
    const Problems own = problems_of(draft), other = problems_of(rival);
    if (own != other) return own < other;
    return (draft.frame_bound || !rival.frame_bound) &&
           peak_of(draft).count < peak_of(rival).count - peak_of(rival).count / 100;
  }
  void keep_if_better(const Draft& draft) {
    if (draft.yaml != best_.yaml && is_better(draft, best_)) best_ = draft;
  }

  // The largest slice that the bound proves to fit. Failing that, runs have to decide.
  Draft with_first_slice(const Draft& draft) const {
    for (std::size_t slice = 0; slice <= smallest_slice_for_proof; ++slice) {
      Draft sliced = varied(draft, [&](Plan& plan) { plan.slice = slice; });
      if (sliced.frame_bound) return sliced;
    }
    return varied(draft, [](Plan& plan) { plan.slice = middle_slice; });
  }

  // A change that adds work to frames may need smaller slices to keep the proof.
  Draft with_proof_kept(const Draft& draft) const {
    if (!best_.frame_bound || draft.frame_bound) return draft;
    return with_first_slice(varied(draft, [](Plan& plan) { plan.dropped = {}; }));
  }

  bool blames_sweep(const Draft& draft) {
    if (!draft.must_hitch())
      return evaluator_.search_runs(draft, FindingKind::hitch).worst_frame_work.contains(WorkKind::sweep);
    return std::ranges::any_of(draft.lint, [](const LintFinding& finding) {
      return finding.rule == LintRule::long_step && finding.subject == "sweep";
    });
  }

  // Where nothing helps, the slices stay moderate, which at least makes hitches rare.
  void cure_hitches() {
    Draft draft = varied(best_, [](Plan& plan) { plan.dropped = {}; });
    if (!draft.plan.slice) draft = with_first_slice(draft);
    Draft moderate = draft;
    while (hitches(draft)) {
      Plan plan = draft.plan;
      const auto* policy =
          std::ranges::find(sweep_policies, plan.sweep.empty() ? sweep_policies.front() : plan.sweep);
      if (policy + 1 != sweep_policies.end() && blames_sweep(draft)) {
        plan.sweep = policy[1];
      } else if (++*plan.slice == slice_shares.size()) {
        frames_are_incurable_ = true;
        best_ = moderate;
        return;
      }
      draft = evaluator_.draft(plan);
      if (draft.count(LintRule::long_step) < moderate.count(LintRule::long_step)) moderate = draft;
    }
    best_ = draft;
  }

  // The shortest triggers from `least` on with which nothing is late, and one step more for unplayed seeds.
  Draft with_triggers_in_time(Plan plan, std::size_t least) {
    const auto at = [&](std::size_t queue) {
      plan.queue = std::min(queue, queue_lengths.size() - 1);
      return evaluator_.draft(plan);
    };
    std::size_t queue = least;
    for (Draft draft = at(queue); is_late(draft); draft = at(queue += 2)) {
      // Asking for still more cannot help once memory is full.
      const bool is_full = !draft.can_be_late() && !original_overflows() &&
                           evaluator_.search_runs(draft).has(FindingKind::out_of_memory);
      if (is_full) return draft;
      if (queue + 1 >= queue_lengths.size()) return at(least);
    }
    if (queue > least && !is_late(at(queue - 1))) --queue;
    const Draft shortest = at(queue), safer = at(queue + 1);
    return problems_of(safer) <= problems_of(shortest) ? safer : shortest;
  }

  bool original_overflows() { return evaluator_.search_runs(original_).has(FindingKind::out_of_memory); }

  Draft with_best_triggers(Plan plan, std::size_t least) {
    plan.by_radius = false;
    Draft own = with_triggers_in_time(plan, least);
    if (varied(own, [](Plan& other) { other.by_radius = true; }).yaml == own.yaml) return own;
    plan.by_radius = true;
    const Draft radius = with_triggers_in_time(plan, least);
    return is_better(radius, own) ? radius : own;
  }

  void cure_lateness() {
    Plan plan = best_.plan;
    plan.dropped[Topic::guards] = false;
    best_ = with_best_triggers(plan, plan.queue.value_or(0));
    triggers_are_incurable_ = is_late(best_);
  }

  void cure_thrash() {
    for (const Duration time : hystereses) {
      if (!problems_of(best_).thrash) return;
      if (time > best_.setup->world.streaming.unload.time)
        keep_if_better(varied(best_, [&](Plan& plan) { plan.unload = time; }));
    }
  }

  // Each cure can undo another: smaller slices take longer, and longer triggers keep more in memory.
  void cure() {
    for (int round = 0; round < 4; ++round) {
      const std::string before = best_.yaml;
      if (!frames_are_incurable_ && hitches(best_)) cure_hitches();
      if (!triggers_are_incurable_ && is_late(best_)) cure_lateness();
      cure_thrash();
      if (best_.yaml == before) return;
    }
  }

  void save_memory() {
    const std::string before = best_.yaml;
    const World& world = original_.setup->world;
    if (world.streaming.load_everything) {
      const Draft streamed = with_proof_kept(varied(best_, [](Plan& plan) { plan.streams = true; }));
      keep_if_better(is_late(streamed) ? with_best_triggers(streamed.plan, 0) : streamed);
    }
    if (leaves_garbage(world)) {
      for (const std::string_view policy : std::span(sweep_policies).first(3))
        keep_if_better(with_proof_kept(varied(best_, [&](Plan& plan) { plan.sweep = policy; })));
    }
    Plan tight = best_.plan;
    tight.tight = true;
    keep_if_better(with_best_triggers(tight, 0));
    // Larger slices are done sooner, so triggers can be shorter.
    if (!best_.plan.slice) {
      tight.slice = with_first_slice(best_).plan.slice;
      keep_if_better(with_best_triggers(tight, 0));
    }
    // NOLINTNEXTLINE(modernize-loop-convert): Clang 14 cannot compile std::views::reverse
    for (auto time = hystereses.rbegin(); time != hystereses.rend(); ++time) {
      if (*time >= best_.setup->world.streaming.unload.time) continue;
      const Draft shorter = varied(best_, [&](Plan& plan) { plan.unload = *time; });
      if (problems_of(shorter) > problems_of(best_)) break;
      keep_if_better(shorter);
    }
    if (best_.yaml != before) triggers_are_incurable_ = false;
  }

  void drop_needless_changes() {
    for (const Topic topic : all_of<Topic>()) {
      const Draft plainer = varied(best_, [&](Plan& plan) { plan.dropped[topic] = true; });
      if (plainer.yaml == best_.yaml || (best_.frame_bound && !plainer.frame_bound)) continue;
      if (plainer.count(LintRule::long_step) > best_.count(LintRule::long_step)) continue;
      // Amid hitches that cannot be cured, runs do not tell what a change is good for.
      if (frames_are_incurable_ &&
          evaluator_.search_runs(plainer).worst_frame > evaluator_.search_runs(best_).worst_frame)
        continue;
      if (!is_better(best_, plainer)) best_ = plainer;
    }
  }

  // Whether the fresh runs have led to other settings.
  bool learn_from(const TuneRuns& fresh) {
    const TuneRuns known = evaluator_.search_runs(best_);
    const Draft tried = best_;
    for (const auto& [kind, seed] : fresh.first_seeds) {
      if (!known.has(kind)) evaluator_.add_seed(seed);
    }
    cure();
    // What was shortened to save memory may be to blame.
    if (const Problems faults = problems_of(best_); faults.breaks || faults.out_of_memory) {
      if (faults.out_of_memory && !known.has(FindingKind::out_of_memory)) save_memory();
      keep_if_better(original_);
    }
    return best_.yaml != tried.yaml;
  }

  Tuning conclude(Seeds fresh, const TuneRuns& after) {
    const TuneRuns before = best_.changes.empty() ? after : evaluator_.play(original_, fresh);
    const Problems faults = problems_of(best_, after, before);
    const bool overflows_now = faults.out_of_memory && !before.has(FindingKind::out_of_memory);
    Tuning tuning{.cured = !faults.hitch && !faults.late && !overflows_now && !problems_of(best_).breaks,
                  .changes = best_.changes,
                  .yaml = best_.yaml,
                  .before = before,
                  .after = after,
                  .first_fresh_seed = fresh.first,
                  .budget = best_.setup->platform.frame.budget(),
                  .frame_bound = best_.frame_bound >= after.worst_frame ? best_.frame_bound : std::nullopt,
                  .settings_tried = evaluator_.settings_tried(),
                  .runs_played = evaluator_.runs_played(),
                  .lint_before = original_.lint.size(),
                  .lint_after = best_.lint.size()};
    for (const LintFinding& finding : best_.lint) {
      const bool matters = finding.rule == LintRule::memory     ? faults.out_of_memory
                           : finding.rule < LintRule::long_step ? faults.late
                                                                : finding.rule == LintRule::long_step;
      if (matters) tuning.obstacles.push_back(finding);
    }
    return tuning;
  }

  const TuneRequest& request_;
  DraftEvaluator evaluator_;
  Draft original_, best_;
  bool frames_are_incurable_ = false, triggers_are_incurable_ = false;
};

}  // namespace
}  // namespace analysis

Tuning tune_world(const TuneRequest& request) { return analysis::Tuner(request).tune(); }

}  // namespace levelsim
