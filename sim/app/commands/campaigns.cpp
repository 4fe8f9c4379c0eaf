#include "sim/app/commands/shared_options.h"
#include "sim/app/commands.h"
#include "sim/app/option_values.h"

namespace levelsim::cli {
namespace {

CampaignOptions& add_campaign_options(Arguments& arguments, const std::string& default_runs) {
  auto& options = arguments.keep<CampaignOptions>();
  arguments.list("PATH", "Lua scenarios, folders of them, or world files", options.paths);
  arguments.value("--runs", "N", "Runs of each scenario (" + default_runs + ")",
                  [&](const std::string& text) { options.runs = parse_runs(text); });
  arguments.value("--seed", "S", "The first seed (1)",
                  [&](const std::string& text) { options.seed = parse_seed(text); });
  arguments.value("-j,--jobs", "J", "Worker processes (one for each processor)",
                  [&](const std::string& text) { options.play.jobs = parse_jobs(text); });
  arguments.value("--shard", "I/N", "Do only this part of the runs; I is from 1",
                  [&](const std::string& text) { options.shard = parse_shard(text); });
  arguments.flag("--coverage", "Print the whole coverage tables", options.coverage_tables);
  add_roam_options(arguments, options.play.roam);
  add_suite_options(arguments, options);
  return options;
}

Work declare_run(Arguments& arguments) {
  CampaignOptions& options = add_campaign_options(arguments, "the scenario's `runs`");
  arguments.value("--out", "DIR", "Shrink each failure and write its replay file here", into(options.out));
  return [&] { return run_command(options); };
}

Work declare_fuzz(Arguments& arguments) {
  CampaignOptions& options = add_campaign_options(
      arguments, std::to_string(CampaignOptions::default_fuzz_runs) + ", or its `runs` if that is more");
  arguments.value("--time", "TIME", "Search for this long, as in 60s or 10min, shared among the scenarios",
                  [&](const std::string& text) { options.time = parse_wall_time(text, "--time"); });
  arguments.value("--out", "DIR", "The folder for replay files (out)", into(options.out));
  arguments.flag("--no-steer", "Play plain seeds only, without leaning towards what is unseen",
                 options.no_steer);
  return [&] { return fuzz_command(options); };
}

Work declare_worst(Arguments& arguments) {
  CampaignOptions& options =
      add_campaign_options(arguments, std::to_string(CampaignOptions::default_worst_runs));
  arguments.value("--out", "DIR", "The folder for replay files (out)", into(options.out));
  return [&] { return worst_command(options); };
}

const Registration run_entry({10,
                              "run",
                              "Run scenarios on their seeds, saved failures first: the CI gate",
                              "levelsim run scenarios --junit results.xml",
                              {"PATH"},
                              declare_run});
const Registration fuzz_entry({20,
                               "fuzz",
                               "Search many seeds, then shrink each failure and write its replay file",
                               "levelsim fuzz world.yaml --time 60s --faults read_error=0.01",
                               {"PATH"},
                               declare_fuzz});
const Registration worst_entry({30,
                                "worst",
                                "Search for the costliest frame, and give a bound that no run can exceed",
                                "levelsim worst world.yaml --platform ps4",
                                {"PATH"},
                                declare_worst});

}  // namespace
}  // namespace levelsim::cli
