#include <algorithm>

#include "sim/command/commands.h"
#include "sim/command/explore.h"
#include "sim/command/scenario_campaign.h"
#include "sim/command/scenario_paths.h"
#include "sim/model/input_error.h"
#include "sim/report/escape.h"
#include "sim/result/baseline.h"
#include "sim/result_file/result_file.h"
#include "sim/script/scenario_file.h"
#include "sim/search/steer/steering.h"
#include "sim/search/workers/interruption.h"

namespace levelsim {
namespace {

std::int64_t runs_for(const Scenario& scenario, const CampaignOptions& options, Purpose purpose) {
  if (options.runs) return *options.runs;
  if (options.time) return INT64_MAX;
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

std::vector<CampaignOptions> for_each_platform(const CampaignOptions& options) {
  if (options.platforms.empty()) return {options};
  std::vector<CampaignOptions> all(options.platforms.size(), options);
  for (std::size_t i = 0; i < all.size(); ++i) all[i].play.overrides.platform = options.platforms[i];
  return all;
}

// Results tell platforms apart by name. Where two have one name, each is called what the user typed.
void name_platforms(std::span<ScenarioResult> results, const std::vector<std::string>& typed) {
  if (results.size() == 1) return;
  std::map<std::string, int> uses;
  for (const ScenarioResult& result : results) ++uses[result.platform];
  for (auto word = typed.begin(); ScenarioResult & result : results) {
    result.among_platforms = true;
    if (uses[result.platform] > 1) result.platform = *word;
    ++word;
  }
}

// Everything is read before anything runs, so that a mistake in the last file costs no time.
class Suite {
 public:
  Suite(const CampaignOptions& options, Purpose purpose, OutputFiles& outputs)
      : variants_(for_each_platform(options)) {
    const std::vector<NamedScenario> chosen = choose_scenarios(options.paths, options.filters);
    for (const NamedScenario& file : chosen) {
      if (is_replay_file(file.path))
        throw InputError({file.path}, "this is a replay file; `levelsim replay` takes it");
      for (const CampaignOptions& variant : variants_)
        add(file, variant, purpose, std::ssize(chosen) * std::ssize(variants_), outputs);
      name_platforms(std::span(blanks_).last(variants_.size()), options.platforms);
      names_ += printable(file.name) + "\n";
    }
    if (options.baseline.empty()) return;
    outputs.protect({options.baseline});
    adopt_baseline(blanks_, read_results(options.baseline));
  }

  const std::string& names() const { return names_; }  // a line each

  // Returns the first run that was lost, if any.
  std::optional<LostRun> run(Reports& reports, ReplayFolder* replays) const {
    for (const ScenarioResult& blank : blanks_) reports.make_room_for(blank.label());
    std::optional<LostRun> first_lost;
    for (std::size_t i = 0; i < campaigns_.size(); ++i) {
      const std::vector<LostRun> lost = campaigns_[i].run(blanks_[i], reports, replays);
      if (!first_lost && !lost.empty()) first_lost = lost.front();
    }
    return first_lost;
  }

 private:
  void add(const NamedScenario& file, const CampaignOptions& options, Purpose purpose, std::int64_t campaigns,
           const OutputFiles& outputs) {
    Scenario scenario = read_scenario(file.path, options.play.overrides);
    scenario.name = file.name;
    attach_driver(scenario, options.play);
    check_explorable(scenario, options);
    outputs.protect(scenario.sources);
    // The command that repeats one seed runs nothing else.
    const bool runs_saved =
        purpose == Purpose::run && options.shard.index == 1 && !(options.seed && options.runs == 1);
    campaigns_.emplace_back(scenario,
                            runs_saved ? finder_.beside(file.path, options.play) : std::vector<SavedRun>(),
                            plan_for(scenario, options, purpose, campaigns), options, purpose);
    blanks_.push_back(campaigns_.back().blank_result());
  }

  std::vector<CampaignOptions> variants_;
  ReplayFinder finder_;
  std::vector<ScenarioCampaign> campaigns_;
  std::vector<ScenarioResult> blanks_;  // of each
  std::string names_;
};

int run_campaigns(const CampaignOptions& options, Purpose purpose) {
  Reports reports(options.play, options.shard);
  if (purpose == Purpose::fuzz) reports.show_coverage(CoverageDetail::summary);
  if (options.coverage_tables) reports.show_coverage(CoverageDetail::tables);
  std::optional<ReplayFolder> replays;
  if (!options.list && (!options.out.empty() || purpose != Purpose::run))
    replays.emplace(options.out.empty() ? "out" : options.out);

  const Suite suite(options, purpose, reports.files());
  if (options.list) {
    Console::standard_output().say(suite.names());
    return exit_passed;
  }
  catch_interruptions();
  const std::optional<LostRun> lost = suite.run(reports, replays ? &*replays : nullptr);
  if (replays) replays->stage(reports.files());
  const int status = reports.finish();
  if (lost) raise_failure(lost->failure, lost->place);
  return status;
}

}  // namespace

int explore_command(const CampaignOptions& options) { return run_campaigns(options, Purpose::explore); }

int run_command(const CampaignOptions& options) { return run_campaigns(options, Purpose::run); }

int fuzz_command(const CampaignOptions& options) { return run_campaigns(options, Purpose::fuzz); }

int worst_command(const CampaignOptions& options) { return run_campaigns(options, Purpose::worst); }

}  // namespace levelsim
