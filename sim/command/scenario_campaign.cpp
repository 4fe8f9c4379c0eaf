#include "sim/command/scenario_campaign.h"

#include <fmt/format.h>
#include <xxhash.h>

#include "sim/command/explore.h"
#include "sim/command/replay/stories.h"
#include "sim/command/worst.h"
#include "sim/report/wording.h"
#include "sim/result/baseline.h"
#include "sim/result/matching.h"
#include "sim/search/shrink/shrink_all.h"
#include "sim/search/steer/steering.h"
#include "sim/search/workers/interruption.h"

namespace levelsim {
namespace {

// More than a few are no accident, and each may have cost the whole watchdog.
constexpr std::size_t most_lost_runs = 8;

std::string progress_text(const std::string& name, const CampaignPlan& plan, const Tally& tally,
                          std::chrono::steady_clock::duration spent) {
  const auto seconds = [](auto time) {
    return std::chrono::duration_cast<std::chrono::seconds>(time).count();
  };
  const std::string done =
      plan.time ? fmt::format("{} in {} of {} s", counted(tally.statistics.runs, "run"), seconds(spent),
                              seconds(*plan.time))
                : fmt::format("{} of {}", grouped(tally.statistics.runs), counted(plan.own_runs(), "run"));
  return fmt::format("{}: {}, {}", name, done, counted(std::ssize(tally.findings), "finding"));
}

// Without their paths, which may differ between machines.
std::string joint_hash(const std::vector<InputHash>& inputs) {
  std::string hashes;
  for (const InputHash& input : inputs) hashes += input.hash;
  return fmt::format("xxh64-{:016x}", XXH64(hashes.data(), hashes.size(), 0));
}

// The platform and the driver are left out: their paths may differ, and the inputs hold their files.
std::string deciding_options(const CampaignOptions& options) {
  PlayOptions play = options.play;
  play.overrides.platform.clear();
  play.driver.clear();
  const std::string bare = command_for("run", "x", {}, {.program = play.program});
  std::string text = command_for("run", "x", {}, play).substr(bare.size());
  if (options.no_steer) text += " --no-steer";
  return text.erase(0, 1);
}

void note_extremes(const Extremes& extremes, WorstResult& worst) {
  worst.players = extremes.players;
  worst.holds_scenes = extremes.holds_scenes;
  if (const auto summit = extremes.summits.find(Peak::memory); summit != extremes.summits.end())
    worst.memory_seed = summit->second.seed;
}

}  // namespace

ScenarioCampaign::ScenarioCampaign(const Scenario& scenario, std::vector<SavedRun> saved, CampaignPlan plan,
                                   const CampaignOptions& options, Purpose purpose)
    : options_(options),
      purpose_(purpose),
      runner_(runner_for(scenario, scenario.faults, options.play)),
      inputs_(hash_inputs(scenario.sources)),
      saved_(std::move(saved)),
      plan_(std::move(plan)) {
  if (purpose == Purpose::worst) plan_climb(plan_, scenario);
}

ScenarioResult ScenarioCampaign::blank_result() const {
  ScenarioResult result = result_for(runner_.scenario(), options_.play);
  result.first_seed = plan_.first_seed;
  return result;
}

CampaignRecord ScenarioCampaign::record() const {
  const bool is_counted = !plan_.time || options_.runs;
  const std::string repeat =
      is_counted || options_.explore
          ? run_command_for(plan_.first_seed, plan_.runs)
          : command_for("fuzz", runner_.scenario().path,
                        {"--seed", std::to_string(plan_.first_seed), "--time",
                         fmt::format("{}s", std::chrono::ceil<std::chrono::seconds>(*plan_.time).count() *
                                                plan_.shard.count)},
                        options_.play);
  return {.version = options_.version,
          .command = std::string(name_of(purpose_)),
          .runs = is_counted && !options_.explore ? std::optional(plan_.runs) : std::nullopt,
          .time = plan_.time,
          .options = deciding_options(options_),
          .inputs = joint_hash(inputs_),
          .repeat = repeat};
}

std::vector<LostRun> ScenarioCampaign::run(ScenarioResult result, Reports& reports,
                                           ReplayFolder* replays) const {
  result.campaign = record();
  if (replays != nullptr) replays->qualify(result.among_platforms ? result.platform : "", plan_.shard);
  std::vector<LostRun> lost;
  const Tally tally = interruption() == 0 ? play_all(result, lost) : Tally();
  result.statistics = tally.statistics;
  result.steered = plan_.make_lane != nullptr;
  result.coverage = assess_coverage(tally.statistics.coverage, runner_.world(), runner_.options().faults);
  for (const auto& [identity, group] : tally.findings)
    result.findings.push_back(finding_result(group, result));
  mark_known(result);
  if (replays != nullptr) shrink_and_save(tally, result, *replays, reports);
  if (purpose_ == Purpose::worst) {
    result.worst = conclude_climb(runner_, tally, plan_.pool, blank_replay(), *replays);
    note_extremes(tally.extremes, *result.worst);
  }
  offer_events(tally, result, reports);

  result.interrupted = interruption() != 0 || !lost.empty();
  if (!result.interrupted && plan_.shard.count == 1 &&
      (!result.exploration || result.exploration->is_complete())) {
    decide(result, run_command_for(plan_.first_seed, tally.statistics.runs));
  }
  reports.add(std::move(result));
  return lost;
}

Tally ScenarioCampaign::play_all(ScenarioResult& result, std::vector<LostRun>& lost) const {
  if (options_.explore) return explore_scenario(runner_, plan_, options_, result);
  Tally tally;
  for (std::int64_t index = -std::ssize(saved_); const SavedRun& saved : saved_) {
    SavedRun::Played played = saved.play(index++);
    if (!played.tally.first_run) break;
    result.saved_replays.push_back(saved.path());
    if (!played.misfit.empty()) result.notes.push_back(saved.path() + ": " + played.misfit);
    // It may have settings of its own, so only its findings count.
    tally.add({.findings = std::move(played.tally.findings)});
  }

  ProgressLine progress;
  CampaignPlan plan = plan_;
  plan.most_lost_runs = most_lost_runs;
  plan.on_progress = [&, start = std::chrono::steady_clock::now()](const Tally& so_far) {
    if (progress.is_due())
      progress.show(progress_text(result.label(), plan_, so_far, std::chrono::steady_clock::now() - start));
  };
  CampaignOutcome outcome = run_campaign(runner_, plan);
  if (const auto& failure = outcome.failure) raise_failure(*failure, place_of_run(failure->task));
  for (const auto& [index, failure] : outcome.lost) {
    lost.push_back({failure, place_of_run(index)});
    result.notes.push_back(fmt::format("a run was lost: {}, {}", failure.message, lost.back().place));
  }
  tally.add(std::move(outcome.tally));
  return tally;
}

FindingResult ScenarioCampaign::finding_result(const FindingGroup& group,
                                               const ScenarioResult& result) const {
  const Example& example = group.example();
  Occurrence found{.finding = example.finding, .steps = example.run.steps};
  if (const SavedRun* saved = saved_run_of(example.run)) {
    found.repeat = saved->repeat_command();
    found.replay = saved->path();
  } else {
    found.repeat = repeat_command_for(example.run.index);
  }
  return {.found = found,
          .count = group.count,
          .seed = example.run.seed,
          .expected = result.expects(example.finding.kind),
          .run = example.run.index,
          .cost = example.cost};
}

void ScenarioCampaign::shrink_and_save(const Tally& tally, ScenarioResult& result, ReplayFolder& replays,
                                       Reports& reports) const {
  // `result.findings` is still in step with the tally.
  std::vector<Example> examples;
  std::vector<FindingResult*> owners;
  std::vector<Example> to_save;
  std::vector<std::pair<Occurrence*, std::string>> occurrences;  // of each, with its file's stem
  for (auto owner = result.findings.begin(); const auto& [identity, group] : tally.findings) {
    const Example& example = group.example();
    const bool is_new = saved_run_of(example.run) == nullptr;
    if (is_new && result.is_serious(identity)) {
      examples.push_back(example);
      owners.push_back(&*owner);
    } else if (is_new && !example.run.follows_seed) {
      // A warning is not worth shrinking, but only a file can repeat a steered run.
      to_save.push_back(example);
      occurrences.emplace_back(&owner->found, replay_stem(result.name, example.finding) + "-found");
    }
    ++owner;
  }

  ProgressLine progress;
  const std::string activity = result.label() + ": shrinking " + counted(std::ssize(examples), "finding");
  PoolOptions pool = plan_.pool;
  pool.on_tick = [&] { progress.show(activity); };
  const std::vector<Shrunk> shrunk = shrink_all(runner_, examples, pool);

  for (std::size_t i = 0; i < examples.size(); ++i) {
    const Example &found = examples[i], &simplest = shrunk[i].example;
    const std::string stem = replay_stem(result.name, found.finding);
    reports.offer_example(runner_, simplest);
    to_save.push_back(simplest);
    occurrences.emplace_back(&owners[i]->shrunk.emplace(Occurrence{simplest.finding, simplest.run.steps}),
                             stem);
    // Shrinking spoils the worst case of a hitch, and no seed repeats a run that a search has steered.
    if (found.finding.kind == FindingKind::hitch || !found.run.follows_seed) {
      to_save.push_back(found);
      occurrences.emplace_back(&owners[i]->found,
                               stem + (found.finding.kind == FindingKind::hitch ? "-worst" : "-found"));
    }
    if (!shrunk[i].trouble.empty()) {
      result.notes.push_back("shrinking " + finding_title(found.finding) +
                             " ended early: " + shrunk[i].trouble);
    }
  }

  const std::vector<Story> stories = tell_stories(runner_, to_save, pool);
  for (std::size_t i = 0; i < to_save.size(); ++i) {
    Replay replay = blank_replay();
    replay.finding = to_save[i].finding;
    replay.run = to_save[i].run;
    const auto& [occurrence, stem] = occurrences[i];
    occurrence->replay = replays.add(stem, replay, stories[i]);
    occurrence->repeat = command_for("replay", occurrence->replay, {}, {.program = options_.play.program});
  }
}

void ScenarioCampaign::offer_events(const Tally& tally, const ScenarioResult& result,
                                    Reports& reports) const {
  std::multimap<std::int64_t, const Example*> by_run;
  for (const auto& [identity, group] : tally.findings) {
    const SavedRun* saved = saved_run_of(group.example().run);
    reports.offer_example(saved != nullptr ? saved->runner() : runner_, group.example());
    const Example& first = group.first.value();
    if (result.is_serious(identity) || result.expects(identity.kind)) by_run.emplace(first.run.index, &first);
  }
  for (const auto& [index, example] : by_run) {
    const SavedRun* saved = saved_run_of(example->run);
    const bool expected =
        result.expects(example->finding.kind) ||
        (result.baseline && has_finding(result.baseline->accepted, identity_of(example->finding)));
    reports.offer_events(expected ? Reports::Interest::expected_finding : Reports::Interest::failure,
                         saved != nullptr ? saved->runner() : runner_, example->run);
  }
  reports.offer_summits(runner_, tally.extremes);
  if (tally.first_run) reports.offer_events(Reports::Interest::first_run, runner_, *tally.first_run);
}

const SavedRun* ScenarioCampaign::saved_run_of(const RunRecord& run) const {
  return run.index < 0 ? &saved_[static_cast<std::size_t>(run.index + std::ssize(saved_))] : nullptr;
}

std::string ScenarioCampaign::run_command_for(std::uint64_t seed, std::int64_t runs) const {
  if (options_.explore) return explore_command_for(runner_.scenario().path, options_);
  const bool is_steered = plan_.make_lane && runs > first_steered_run;
  const char* verb = purpose_ == Purpose::worst ? "worst" : is_steered ? "fuzz" : "run";
  return command_for(verb, runner_.scenario().path,
                     {"--seed", std::to_string(seed), "--runs", std::to_string(runs)}, options_.play);
}

// A run that may have been steered follows from the earlier runs of its lane.
std::string ScenarioCampaign::repeat_command_for(std::int64_t index) const {
  if (purpose_ == Purpose::worst) return run_command_for(plan_.first_seed, index + 1);
  if (!plan_.make_lane || index < first_steered_run) {
    return run_command_for(plan_.first_seed + static_cast<std::uint64_t>(index), 1);
  }
  return fmt::format("{} --shard {}/{}", run_command_for(plan_.first_seed, index + 1), index % lane_count + 1,
                     lane_count);
}

std::string ScenarioCampaign::place_of_run(std::int64_t index) const {
  return fmt::format("in the run with seed {}; repeat: {}{}",
                     plan_.first_seed + static_cast<std::uint64_t>(index), repeat_command_for(index),
                     options_.play.no_skip ? " --no-skip" : "");
}

Replay ScenarioCampaign::blank_replay() const {
  const RunOptions& options = runner_.options();
  return {.scenario = runner_.scenario().path,
          .overrides = options_.play.overrides,
          .faults = options.faults,
          .shuffle = options.shuffle,
          .interrupts = options.interrupts,
          .inputs = inputs_,
          .driver = options_.play.driver};
}

}  // namespace levelsim
