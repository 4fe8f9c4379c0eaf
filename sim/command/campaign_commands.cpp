#include <algorithm>

#include "sim/command/commands.h"
#include "sim/command/explore.h"
#include "sim/command/scenario_campaign.h"
#include "sim/command/scenario_paths.h"
#include "sim/model/input_error.h"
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
                      std::int64_t scenarios) {
  std::string saves_prefix = scenario.name + "-seed-";
  std::ranges::replace(saves_prefix, '/', '-');
  return {.first_seed = options.seed.value_or(1),
          .runs = runs_for(scenario, options, purpose),
          .time = options.time ? std::optional(*options.time / scenarios) : std::nullopt,
          .shard = options.shard,
          .pool = pool_for(options.play),
          .saves_prefix = saves_prefix,
          .make_lane = purpose == Purpose::fuzz && !options.no_steer ? make_steering_lane : nullptr};
}

int run_campaigns(const CampaignOptions& options, Purpose purpose) {
  Reports reports(options.play, options.shard);
  if (purpose == Purpose::fuzz) reports.show_coverage(CoverageDetail::summary);
  if (options.coverage_tables) reports.show_coverage(CoverageDetail::tables);
  std::optional<ReplayFolder> replays;
  if (!options.out.empty() || purpose != Purpose::run)
    replays.emplace(options.out.empty() ? "out" : options.out);
  // The command that repeats one seed runs nothing else.
  const bool runs_saved =
      purpose == Purpose::run && options.shard.index == 1 && !(options.seed && options.runs == 1);

  // Everything is read before anything runs, so that a mistake in the last file costs no time.
  const std::vector<std::string> files = find_scenarios(options.paths), names = scenario_names(files);
  ReplayFinder finder;
  std::vector<ScenarioCampaign> campaigns;
  for (std::size_t i = 0; i < files.size(); ++i) {
    if (is_replay_file(files[i]))
      throw InputError({files[i]}, "this is a replay file; `levelsim replay` takes it");
    Scenario scenario = read_scenario(files[i], options.play.overrides);
    scenario.name = names[i];
    check_explorable(scenario, options);
    reports.make_room_for(scenario.name);
    reports.files().protect(scenario.sources);
    CampaignPlan plan = plan_for(scenario, options, purpose, std::ssize(files));
    campaigns.emplace_back(scenario,
                           runs_saved ? finder.beside(files[i], options.play) : std::vector<SavedRun>(),
                           std::move(plan), options, purpose);
  }

  catch_interruptions();
  for (const ScenarioCampaign& campaign : campaigns) campaign.run(reports, replays ? &*replays : nullptr);
  if (replays) replays->stage(reports.files());
  return reports.finish();
}

}  // namespace

int explore_command(const CampaignOptions& options) { return run_campaigns(options, Purpose::explore); }

int run_command(const CampaignOptions& options) { return run_campaigns(options, Purpose::run); }

int fuzz_command(const CampaignOptions& options) { return run_campaigns(options, Purpose::fuzz); }

int worst_command(const CampaignOptions& options) { return run_campaigns(options, Purpose::worst); }

}  // namespace levelsim
