#include "sim/app/campaign/scenario_campaign.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>

#include "sim/app/campaign/searches.h"
#include "sim/app/replay/saved_run.h"
#include "sim/base/escape.h"
#include "sim/base/files.h"
#include "sim/driver/foreign_driver.h"
#include "sim/report/result/comparison.h"
#include "sim/report/wording.h"
#include "sim/search/lane.h"
#include "sim/search/shrink/shrink.h"
#include "sim/search/workers/pool.h"

namespace levelsim {
namespace {

// More than a few are no accident, and each may have cost the whole watchdog.
constexpr std::size_t most_lost_runs = 8;

std::int64_t runs_for(const Scenario& scenario, const CampaignOptions& options, Purpose purpose) {
  if (options.runs) return *options.runs;
  if (options.time) return INT64_MAX;
  if (scenario.game && purpose != Purpose::run) return std::max(scenario.runs, scenario.game->fuzz_runs());
  if (purpose == Purpose::worst) return CampaignOptions::default_worst_runs;
  return purpose == Purpose::fuzz ? std::max(scenario.runs, CampaignOptions::default_fuzz_runs)
                                  : scenario.runs;
}

CampaignPlan plan_for(const Scenario& scenario, const CampaignOptions& options, Purpose purpose,
                      std::int64_t campaigns) {
  std::string saves_prefix = scenario.name + "-seed-";
  std::ranges::replace(saves_prefix, '/', '-');
  return {.first_seed = options.seed.value_or(1),
          .runs = runs_for(scenario, options, purpose),
          .time = options.time ? std::optional(*options.time / campaigns) : std::nullopt,
          .shard = options.shard,
          .pool = pool_for(options.play),
          .saves_prefix = saves_prefix,
          .make_lane = purpose == Purpose::fuzz && !options.no_steer ? make_steering_lane : nullptr};
}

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

// Paths are left out, because they may differ between machines. The inputs hold the platform and the driver.
std::string deciding_options(const CampaignOptions& options) {
  PlayOptions play = options.play;
  play.overrides.platform.clear();
  play.driver.clear();
  play.game.clear();
  if (!play.save_dir.empty()) play.save_dir = "DIR";
  std::vector<std::string> words = option_words(play);
  if (options.no_steer) words.emplace_back("--no-steer");
  return shell_command(words);
}

void note_extremes(const Extremes& extremes, WorstResult& worst) {
  worst.players = extremes.players;
  worst.holds_scenes = extremes.holds_scenes;
  if (const auto best_run = extremes.best_runs.find(Peak::memory); best_run != extremes.best_runs.end())
    worst.memory_seed = best_run->second.seed;
}

}  // namespace

ScenarioCampaign::ScenarioCampaign(const Scenario& scenario, const CampaignOptions& options, Purpose purpose,
                                   ReplayFinder& finder, std::int64_t campaigns)
    : options_(options),
      purpose_(purpose),
      runner_(runner_for(scenario, options.play)),
      inputs_(inputs_of(runner_.scenario())),
      plan_(plan_for(scenario, options, purpose, campaigns)) {
  check_explorable(scenario, options);
  if (purpose == Purpose::worst) plan_climb(plan_, runner_.scenario());
  // The command that repeats one seed runs nothing else.
  if (purpose == Purpose::run && options.shard.index == 1 && !(options.seed && options.runs == 1))
    saved_ = finder.beside(scenario.path, options.play, scenario.driver);
}

std::vector<std::string> ScenarioCampaign::sources() const {
  std::vector<std::string> all = runner_.scenario().sources;
  for (const SavedRun& saved : saved_) {
    const std::vector<std::string>& own = saved.runner().scenario().sources;
    all.insert(all.end(), own.begin(), own.end());
    all.push_back(saved.path());
  }
  return all;
}

ScenarioResult ScenarioCampaign::blank_result() const {
  ScenarioResult result = result_for(runner_.scenario(), options_.play);
  result.first_seed = plan_.first_seed;
  result.steered = plan_.make_lane != nullptr;
  result.campaign = record();
  for (const Fault fault : all_of<Fault>())
    result.faults_asked[fault] = static_cast<bool>(runner_.options().faults[fault]);
  if (options_.play.roam.players) result.roam_options.emplace_back("--players");
  if (!options_.play.roam.actions.empty()) result.roam_options.emplace_back("--actions");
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

// Unlike the record, it stays the same when the scenario's files are edited.
std::string ScenarioCampaign::identity() const {
  const ExploreBounds bounds = options_.explore.value_or(ExploreBounds{});
  return fmt::format("{} {} {} {} {} {} {} {} {} {}", name_of(purpose_), plan_.first_seed,
                     options_.runs.value_or(0), options_.time.value_or(0s).count(), options_.no_steer,
                     options_.play.shuffle, bounds.depth, bounds.width, bounds.max_faults,
                     shell_command(option_words(options_.play)));
}

std::vector<LostRun> ScenarioCampaign::run(ScenarioResult& result, const CampaignOutputs& outputs) const {
  prepare_runs(runner_.scenario());
  std::vector<LostRun> lost;
  const bool shrinks = outputs.replays != nullptr || purpose_ != Purpose::run;
  const Tally tally = interruption() == 0 ? play_all(result, shrinks, lost) : Tally();
  take_tally(tally, result);

  if (outputs.replays != nullptr) {
    outputs.replays->begin_campaign(identity(), result.among_platforms ? result.platform : "", plan_.shard);
  }
  const auto shrunk =
      shrinks ? shrink(tally, result) : std::vector<std::optional<Example>>(tally.findings.size());
  tell_and_save(plan_story_requests(tally, shrunk, result, outputs), outputs);
  if (purpose_ == Purpose::worst) {
    result.worst =
        conclude_climb(runner_, tally, plan_.pool, blank_replay(), *outputs.replays, outputs.reports);
    note_extremes(tally.extremes, *result.worst);
  }
  if (outputs.reports != nullptr) {
    for (const std::optional<Example>& example : shrunk) {
      if (example) outputs.reports->offer_example(runner_, *example, /*is_shrunk=*/true);
    }
    offer_events(tally, result, *outputs.reports);
  }

  result.interrupted = interruption() != 0 || !lost.empty();
  if (!result.interrupted && plan_.shard.count == 1 &&
      (!result.exploration || result.exploration->is_complete())) {
    decide(result, run_command_for(plan_.first_seed, tally.statistics.runs));
  }
  return lost;
}

Tally ScenarioCampaign::play_all(ScenarioResult& result, bool shrinks, std::vector<LostRun>& lost) const {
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
  if (shrinks)
    plan.needs_choices = [&](const Finding& finding) { return result.is_serious(identity_of(finding)); };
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

// The result's findings are then in step with the tally's.
void ScenarioCampaign::take_tally(const Tally& tally, ScenarioResult& result) const {
  const Statistics& statistics = result.statistics = tally.statistics;
  result.coverage = assess_coverage(statistics.coverage, runner_.world(), runner_.options().faults);
  result.not_applied.assign(statistics.not_applied.begin(), statistics.not_applied.end());
  for (const InputHash& input : hash_inputs({statistics.sources.begin(), statistics.sources.end()}))
    result.campaign.value().run_inputs[path_relative_to_file(result.path, input.path)] = input.hash;

  for (const auto& [identity, group] : tally.findings) {
    const Example& example = group.example();
    const SavedRun* saved = saved_run_of(example.run);
    result.findings.push_back(
        {.found = {.finding = example.finding,
                   .steps = example.run.steps,
                   .repeat = saved != nullptr ? saved->repeat_command() : repeat_command_for(example.run),
                   .replay = saved != nullptr ? saved->path() : ""},
         .count = group.count,
         .seed = example.run.seed,
         .expected = result.expects(identity.kind),
         .run = example.run.index,
         .amount = group.amount});
  }
  mark_known(result);
}

// For each finding, its simplest run if it is serious and no saved replay has it.
std::vector<std::optional<Example>> ScenarioCampaign::shrink(const Tally& tally,
                                                             ScenarioResult& result) const {
  std::vector<Example> examples;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; const auto& [identity, group] : tally.findings) {
    if (result.is_serious(identity) && saved_run_of(group.example().run) == nullptr) {
      examples.push_back(group.example());
      places.push_back(place);
    }
    ++place;
  }

  ProgressLine progress;
  std::string activity = result.label() + ": shrinking " + counted(std::ssize(examples), "finding");
  const auto note_progress = [&](std::size_t index, std::int64_t steps) {
    activity = fmt::format("{}: shrinking {} of {}, {}: {} so far", result.label(), index + 1,
                           examples.size(), finding_title(examples[index].finding), counted(steps, "step"));
  };
  PoolOptions pool = plan_.pool;
  pool.on_tick = [&] { progress.show(activity); };
  std::vector<std::optional<Example>> simplest(tally.findings.size());
  for (auto place = places.begin(); Shrunk & shrunk : shrink_all(runner_, examples, pool, note_progress)) {
    const Finding& finding = shrunk.example.finding;
    if (!shrunk.trouble.empty())
      result.notes.push_back("shrinking " + finding_title(finding) + " ended early: " + shrunk.trouble);
    result.findings[*place].shrunk = Occurrence{finding, shrunk.example.run.steps};
    simplest[*place++] = std::move(shrunk.example);
  }
  return simplest;
}

std::vector<ScenarioCampaign::StoryRequest> ScenarioCampaign::plan_story_requests(
    const Tally& tally, const std::vector<std::optional<Example>>& shrunk, ScenarioResult& result,
    const CampaignOutputs& outputs) const {
  std::vector<StoryRequest> story_requests;
  for (std::size_t place = 0; const auto& [identity, group] : tally.findings) {
    FindingResult& finding = result.findings[place];
    const std::optional<Example>& simplest = shrunk[place++];
    const Example& found = group.example();
    const auto add = [&](const Example& example, Occurrence& occurrence, bool needs_file,
                         const char* suffix) {
      if (needs_file && outputs.replays != nullptr) {
        story_requests.push_back({example, &occurrence, replay_stem(result.name, found.finding) + suffix});
      } else if (outputs.stories && &occurrence == &finding.headline()) {
        story_requests.push_back({example, &occurrence, ""});
      }
    };
    if (simplest) add(*simplest, finding.shrunk.value(), /*needs_file=*/true, "");
    // Shrinking spoils the worst case of a hitch, and no seed repeats a run that a search has steered.
    const bool is_spoilt = simplest && identity.kind == FindingKind::hitch;
    const bool is_steered = !found.run.follows_seed && saved_run_of(found.run) == nullptr;
    add(found, finding.found, is_spoilt || is_steered, is_spoilt ? "-worst" : "-found");
  }
  return story_requests;
}

void ScenarioCampaign::tell_and_save(const std::vector<StoryRequest>& story_requests,
                                     const CampaignOutputs& outputs) const {
  std::vector<Example> examples;
  for (const StoryRequest& story_request : story_requests) {
    if (saved_run_of(story_request.example.run) == nullptr) examples.push_back(story_request.example);
  }
  const std::vector<Story> stories = tell_stories(runner_, examples, plan_.pool);

  PlayOptions replaying;  // with what a replay file does not hold
  replaying.program = options_.play.program;
  replaying.engine = options_.play.engine;
  replaying.save_dir = options_.play.save_dir;
  for (auto next = stories.begin(); const auto& [example, occurrence, stem] : story_requests) {
    const SavedRun* saved = saved_run_of(example.run);
    const Story story =
        saved != nullptr ? tell_stories(saved->runner(), {example}, saved->pool()).front() : *next++;
    if (outputs.stories) occurrence->story = story;
    if (stem.empty()) continue;
    Replay replay = blank_replay();
    replay.finding = example.finding;
    replay.run = example.run;
    occurrence->replay = outputs.replays->add(stem, replay, story);
    occurrence->repeat = command_for("replay", occurrence->replay, {}, replaying);
  }
}

void ScenarioCampaign::offer_events(const Tally& tally, const ScenarioResult& result,
                                    Reports& reports) const {
  std::multimap<std::int64_t, std::pair<const RunRecord*, Reports::Interest>> by_run;
  for (auto finding = result.findings.begin(); const auto& [identity, group] : tally.findings) {
    reports.offer_example(runner_of(group.example().run), group.example());
    const RunRecord& first = group.first.value().run;
    const auto interest =
        result.fails(*finding) ? Reports::Interest::failure : Reports::Interest::expected_finding;
    if (result.is_serious(identity) || finding->expected)
      by_run.emplace(first.index, std::pair(&first, interest));
    ++finding;
  }
  for (const auto& [index, offer] : by_run)
    reports.offer_events(offer.second, runner_of(*offer.first), *offer.first);
  if (tally.first_run) reports.offer_events(Reports::Interest::first_run, runner_, *tally.first_run);
}

const SavedRun* ScenarioCampaign::saved_run_of(const RunRecord& run) const {
  return run.index < 0 ? &saved_[static_cast<std::size_t>(run.index + std::ssize(saved_))] : nullptr;
}

const ScenarioRunner& ScenarioCampaign::runner_of(const RunRecord& run) const {
  const SavedRun* saved = saved_run_of(run);
  return saved != nullptr ? saved->runner() : runner_;
}

std::string ScenarioCampaign::run_command_for(std::uint64_t seed, std::int64_t runs) const {
  if (options_.explore) return explore_command_for(runner_.scenario().path, options_);
  const bool is_steered = plan_.make_lane && runs > first_steered_run;
  const char* verb = purpose_ == Purpose::worst ? "worst" : is_steered ? "fuzz" : "run";
  return command_for(verb, runner_.scenario().path,
                     {"--seed", std::to_string(seed), "--runs", std::to_string(runs)}, options_.play);
}

std::string ScenarioCampaign::repeat_command_for(const RunRecord& run) const {
  return run.follows_seed && purpose_ != Purpose::worst ? run_command_for(run.seed, 1)
                                                        : repeat_command_for(run.index);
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
  const Scenario& scenario = runner_.scenario();
  Replay replay{.scenario = scenario.path,
                .settings = options_.play,
                .inputs = inputs_,
                .has_linked_driver = scenario.driver && scenario.driver->path.empty()};
  replay.settings.set_rates(runner_.options().faults);
  return replay;
}

}  // namespace levelsim
