// The search: cure what fails, take memory off, drop what is not needed, and confirm on fresh seeds. What the
// confirmation finds joins the search, and the next confirmation has new seeds.

#include <fmt/format.h>

#include "sim/analysis/facts/resident_sets.h"
#include "sim/analysis/tune/evaluator.h"
#include "sim/base/input_error.h"
#include "sim/base/unit_text.h"

namespace levelsim {
namespace analysis {
namespace {

constexpr auto hystereses = std::to_array<Duration>({0s, 500ms, 1s, 2s, 3s, 5s, 10s, 20s, 60s});

constexpr std::size_t middle_slice = 3, smallest_slice_for_proof = 6;

// The policies that the engine has, from the most sweeps to the fewest.
std::vector<std::string> sweep_policies(const EngineSettings& engine) {
  if (!engine.sweep_interval) return {"after_unload", "quiet", "under_pressure", "never"};
  const std::string every = exact_text(*engine.sweep_interval);
  return {fmt::format("{{after_unload: true, every: {}}}", every), fmt::format("{{every: {}}}", every)};
}

// What is wrong with a draft, the worst first. Less is better.
struct Problems {
  bool breaks = false;  // a check fails that held for the original world
  bool hitch = false, late = false, out_of_memory = false, thrash = false;

  auto operator<=>(const Problems&) const = default;
};

bool is_tuned_for(FindingKind kind) {
  return kind == FindingKind::hitch || kind == FindingKind::late_scene ||
         kind == FindingKind::out_of_memory || kind == FindingKind::thrash;
}

// The search has few runs, so it compares kinds of finding, not their subjects.
bool has_new_findings(const TuneRuns& runs, const TuneRuns& before) {
  return std::ranges::any_of(runs.subjects, [&](const auto& entry) {
    if (is_tuned_for(entry.first)) return false;
    // Each of a scenario's checks is a matter of its own.
    return !before.has(entry.first) ||
           (entry.first == FindingKind::assertion &&
            !std::ranges::includes(before.subjects.at(entry.first), entry.second));
  });
}

// The findings in `after` that `before` lacks, apart from hitches and late scenes.
std::vector<std::string> list_new_findings(const TuneRuns& after, const TuneRuns& before) {
  std::vector<std::string> findings;
  for (const auto& [kind, subjects] : after.subjects) {
    if (kind == FindingKind::hitch || kind == FindingKind::late_scene) continue;
    for (const std::string& subject : subjects) {
      if (!before.has(kind) || !before.subjects.at(kind).contains(subject))
        findings.push_back(fmt::format("{} ({})", name_of(kind), subject));
    }
  }
  for (const std::string& goal : before.goals_reached) {
    if (!after.goals_reached.contains(goal))
      findings.push_back(fmt::format("{} ({})", name_of(FindingKind::unreached), goal));
  }
  return findings;
}

struct Confirmation {
  std::uint64_t first_seed = 0;
  TuneRuns runs;
  std::int64_t climb_runs = 0;
};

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
    Confirmation latest = confirm(request_.first_seed + static_cast<std::uint64_t>(request_.search_runs));
    for (int round = 1; round < most_confirmations && learn_from(latest); ++round)
      latest =
          confirm(latest.first_seed + static_cast<std::uint64_t>(request_.confirm_runs + latest.climb_runs));
    return conclude(latest);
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
  // Lint is asked first, which may spare the runs.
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
    return (draft.is_proven() || !rival.is_proven()) &&
           peak_of(draft).count < peak_of(rival).count - peak_of(rival).count / 100;
  }
  void keep_if_better(const Draft& draft) {
    if (draft.yaml != best_.yaml && is_better(draft, best_)) best_ = draft;
  }

  // The largest slice that the bound proves to fit. Failing that, runs have to decide.
  Draft with_first_slice(const Draft& draft) const {
    for (std::size_t slice = 0; slice <= smallest_slice_for_proof; ++slice) {
      Draft sliced = varied(draft, [&](Plan& plan) { plan.slice = slice; });
      if (sliced.is_proven()) return sliced;
    }
    return varied(draft, [](Plan& plan) { plan.slice = middle_slice; });
  }

  // A change that adds work to frames may need smaller slices to keep the proof.
  Draft with_proof_kept(const Draft& draft) const {
    if (!best_.is_proven() || draft.is_proven()) return draft;
    return with_first_slice(varied(draft, [](Plan& plan) { plan.dropped = {}; }));
  }

  bool blames_sweep(const Draft& draft) {
    if (!draft.must_hitch())
      return evaluator_.search_runs(draft, FindingKind::hitch).worst_frame_work.contains(WorkKind::sweep);
    return std::ranges::any_of(draft.lint, [](const LintFinding& finding) {
      return finding.rule == LintRule::long_step && finding.subject == "sweep";
    });
  }

  // Tries fewer sweeps where only they keep the bound over the budget.
  Draft with_proof_if_possible(const Draft& draft) {
    if (draft.is_proven()) return draft;
    if (Draft sliced = with_first_slice(draft); sliced.is_proven()) return sliced;
    for (const std::string& policy : sweep_policies_for(draft.plan)) {
      Draft swept = with_first_slice(varied(draft, [&](Plan& plan) { plan.sweep = policy; }));
      if (policy != "never" && swept.is_proven() &&
          !evaluator_.search_runs(swept).has(FindingKind::out_of_memory))
        return swept;
    }
    return draft;
  }

  std::vector<std::string> sweep_policies_for(const Plan& plan) const {
    return sweep_policies(plan.engine_settings(original_.setup->world));
  }

  // Where nothing helps, the slices stay moderate, which at least makes hitches rare.
  Draft without_hitches(const Draft& start) {
    Draft draft = varied(start, [](Plan& plan) { plan.dropped = {}; });
    if (!draft.plan.slice) draft = with_first_slice(draft);
    draft = with_proof_if_possible(draft);
    const std::vector<std::string> policies = sweep_policies_for(draft.plan);
    Draft moderate = draft;
    while (hitches(draft)) {
      Plan plan = draft.plan;
      auto policy = std::ranges::find(policies, plan.sweep);
      if (policy == policies.end()) policy = policies.begin();
      if (policy + 1 != policies.end() && blames_sweep(draft)) {
        plan.sweep = policy[1];
      } else if (++*plan.slice == slice_shares.size()) {
        return moderate;
      }
      draft = evaluator_.draft(plan);
      if (draft.count(LintRule::long_step) < moderate.count(LintRule::long_step)) moderate = draft;
    }
    return draft;
  }

  void cure_hitches() {
    best_ = without_hitches(best_);
    frames_are_incurable_ = hitches(best_);
  }

  // The values that would remove the hitches if the engine had such settings.
  std::vector<TunedValue> find_missing_settings() {
    const Draft free = without_hitches(varied(best_, [](Plan& plan) { plan.ignores_engine = true; }));
    if (hitches(free)) return {};
    Plan limited = free.plan;
    limited.ignores_engine = false;
    if (std::ranges::count(sweep_policies_for(limited), limited.sweep) == 0) limited.sweep.clear();
    const std::vector<TunedValue> offered = plan_frames(*original_.setup, limited);
    std::vector<TunedValue> missing = plan_frames(*original_.setup, free.plan);
    std::erase_if(missing, [&](const TunedValue& value) {
      return value.key.back() == "unload" || std::ranges::any_of(offered, [&](const TunedValue& other) {
               return other.key == value.key && other.value == value.value;
             });
    });
    return missing;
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
      for (const std::string& policy : sweep_policies_for(best_.plan)) {
        if (policy != "never")
          keep_if_better(with_proof_kept(varied(best_, [&](Plan& plan) { plan.sweep = policy; })));
      }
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
      // Without a proof, a few runs cannot show that a change which lowers the bound is needless.
      if (plainer.yaml == best_.yaml || (!plainer.is_proven() && plainer.bound > best_.bound)) continue;
      if (plainer.count(LintRule::long_step) > best_.count(LintRule::long_step)) continue;
      // Amid hitches that cannot be cured, runs do not tell what a change is good for.
      if (frames_are_incurable_ &&
          evaluator_.search_runs(plainer).worst_frame > evaluator_.search_runs(best_).worst_frame)
        continue;
      if (!is_better(best_, plainer)) best_ = plainer;
    }
  }

  // Plays the best draft on fresh seeds and, unless the bound proves its frames, climbs towards its worst
  // frame. Both begin with a short batch, since the first hitch or late scene ends the confirmation.
  Confirmation confirm(std::uint64_t first_seed) {
    Confirmation result{first_seed};
    const auto has_failed = [&] {
      return best_.must_hitch() || best_.can_be_late() || result.runs.has(FindingKind::hitch) ||
             result.runs.has(FindingKind::late_scene);
    };
    const auto seeds_from = [&](std::int64_t offset, std::int64_t count) {
      return Seeds{first_seed + static_cast<std::uint64_t>(offset), count};
    };
    const std::int64_t first_runs = std::min(request_.confirm_runs, 10 * request_.search_runs);
    result.runs = evaluator_.play(best_, seeds_from(0, first_runs));
    for (const std::int64_t runs : {request_.climb_runs / 8, request_.climb_runs - request_.climb_runs / 8}) {
      if (best_.is_proven() || has_failed() || runs == 0) continue;
      result.runs.add(evaluator_.climb(best_, seeds_from(request_.confirm_runs + result.climb_runs, runs)));
      result.climb_runs += runs;
    }
    if (!has_failed() && first_runs < request_.confirm_runs)
      result.runs.add(evaluator_.play(best_, seeds_from(first_runs, request_.confirm_runs - first_runs)));
    return result;
  }

  // Whether the confirmation has led to other settings.
  bool learn_from(const Confirmation& confirmation) {
    const TuneRuns& fresh = confirmation.runs;
    const TuneRuns known = evaluator_.search_runs(best_);
    const Draft tried = best_;
    for (const auto& [kind, seed] : fresh.first_seeds) {
      if (!known.has(kind)) evaluator_.add_seed(seed);
    }
    cure();
    // What was shortened to save memory may be to blame.
    if (const Problems problems = problems_of(best_); problems.breaks || problems.out_of_memory) {
      if (problems.out_of_memory && !known.has(FindingKind::out_of_memory)) save_memory();
      keep_if_better(original_);
    }
    return best_.yaml != tried.yaml;
  }

  Tuning conclude(const Confirmation& confirmation) {
    const TuneRuns& after = confirmation.runs;
    const Seeds fresh{confirmation.first_seed, after.runs};
    const TuneRuns before = best_.changes.empty() ? after : evaluator_.play(original_, fresh);
    const Problems problems = problems_of(best_, after, before);
    const std::vector<std::string> new_findings = list_new_findings(after, before);
    Tuning tuning{.cured = !problems.hitch && !problems.late && !problems.breaks && new_findings.empty() &&
                           !problems_of(best_).breaks,
                  .changes = best_.changes,
                  .yaml = best_.yaml,
                  .before = before,
                  .after = after,
                  .first_fresh_seed = fresh.first,
                  .budget = best_.setup->platform.frame.budget(),
                  .frame_bound = best_.is_proven() && !problems.hitch ? best_.bound : std::nullopt,
                  .climb_runs = confirmation.climb_runs,
                  .new_findings = new_findings,
                  .engine = best_.setup->world.engine.name,
                  .missing_settings = problems.hitch && frames_are_incurable_ ? find_missing_settings()
                                                                              : std::vector<TunedValue>{},
                  .settings_tried = evaluator_.settings_tried(),
                  .runs_played = evaluator_.runs_played(),
                  .lint_before = original_.lint.size(),
                  .lint_after = best_.lint.size()};
    for (const LintFinding& finding : best_.lint) {
      const bool matters = finding.rule == LintRule::memory     ? problems.out_of_memory
                           : finding.rule < LintRule::long_step ? problems.late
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

Tuning tune_world(const TuneRequest& request) {
  const Scenario& scenario = request.scenario;
  if (!scenario.driver_path.empty()) {
    throw InputError({scenario.path},
                     "tune cannot take a scenario with a `driver`: it changes the built-in manager's "
                     "settings, which a driver need not read. Remove `driver`, or give tune the world file");
  }
  return analysis::Tuner(request).tune();
}

}  // namespace levelsim
