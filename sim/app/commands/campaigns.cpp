#include <algorithm>
#include <filesystem>

#include "sim/app/campaign/scenario_campaign.h"
#include "sim/app/campaign/scenario_paths.h"
#include "sim/app/commands/arguments.h"
#include "sim/app/options.h"
#include "sim/base/escape.h"
#include "sim/base/input_error.h"
#include "sim/base/text.h"
#include "sim/report/result/comparison.h"
#include "sim/report/result/result.h"
#include "sim/script/scenario_file.h"
#include "sim/search/workers/pool.h"

namespace levelsim::cli {
namespace {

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
    if (uses[result.platform] > 1 || !result.error.empty()) result.platform = *word;
    ++word;
  }
}

NamedScenario roaming_game_name(const CampaignOptions& options) {
  if (!options.filters.empty())
    throw InputError({"--filter"}, "this picks among scenario files, and none was given");
  std::error_code ignored;
  return {options.play.game, std::filesystem::canonical(options.play.game, ignored).filename()};
}

// The scenarios of one command. All are read before any runs, and a mistake in one stops only that one.
class Suite {
 public:
  Suite(const CampaignOptions& options, Purpose purpose, const OutputFiles& outputs)
      : options_(options), variants_(for_each_platform(options)) {
    const std::vector<NamedScenario> chosen = options.paths.empty()
                                                  ? std::vector{roaming_game_name(options)}
                                                  : choose_scenarios(options.paths, options.filters);
    for (const NamedScenario& file : chosen) {
      for (const CampaignOptions& variant : variants_)
        add(file, variant, purpose, std::ssize(chosen) * std::ssize(variants_));
      name_platforms(std::span(blanks_).last(variants_.size()), options.platforms);
      names_ += printable(file.name) + "\n";
    }
    refuse_bad_usage();
    outputs.protect(sources_);
    if (options.baseline.empty()) return;
    outputs.protect({options.baseline});
    adopt_baseline(blanks_, read_results(options.baseline), options.tolerances);
  }

  const std::string& names() const { return names_; }  // a line each

  // Returns the first run that was lost, if any.
  std::optional<LostRun> run(Reports& reports, ReplayFolder* replays) const {
    for (const ScenarioResult& blank : blanks_) reports.make_room_for(blank.label());
    // Which worlds a scenario uses is known only if it has been read.
    if (options_.filters.empty() && mistakes_.empty())
      reports.note_unused_worlds(unused_worlds(options_.paths, sources_));
    std::vector<LostRun> lost;
    for (std::size_t i = 0; i < campaigns_.size(); ++i) {
      ScenarioResult result = blanks_[i];
      try {
        if (campaigns_[i])
          std::ranges::move(campaigns_[i]->run(result, {replays, &reports}), std::back_inserter(lost));
      } catch (const InputError& error) {
        // What was found before the mistake depends on the number of jobs.
        result = blanks_[i];
        result.error = error.what();
      }
      reports.files().protect({result.statistics.sources.begin(), result.statistics.sources.end()});
      reports.add(std::move(result));
    }
    return lost.empty() ? std::nullopt : std::optional(lost.front());
  }

 private:
  void add(const NamedScenario& file, const CampaignOptions& options, Purpose purpose,
           std::int64_t campaigns) {
    std::unique_ptr<ScenarioCampaign>& campaign = campaigns_.emplace_back();
    try {
      if (is_replay_file(file.path))
        throw InputError({file.path}, "this is a replay file; `levelsim replay` takes it");
      Scenario scenario = open_scenario(file.path, options.play);
      scenario.name = file.name;
      campaign = std::make_unique<ScenarioCampaign>(scenario, options, purpose, finder_, campaigns);
    } catch (const InputError& error) {
      // A path that names nothing is a mistake in the command.
      std::error_code ignored;
      if (!std::filesystem::exists(std::filesystem::symlink_status(file.path, ignored))) throw;
      sources_.push_back(file.path);
      mistakes_.emplace_back(error.what());
      blanks_.push_back({.name = file.name, .path = file.path, .error = error.what()});
      return;
    }
    std::ranges::move(campaign->sources(), std::back_inserter(sources_));
    blanks_.push_back(campaign->blank_result());
  }

  // If nothing that was named can be read, or an option suits no scenario, the command itself is wrong, and
  // earlier reports are left as they are.
  void refuse_bad_usage() const {
    if (mistakes_.empty()) return;
    const std::string& message = mistakes_.front();
    const bool has_folder = std::ranges::any_of(options_.paths, [](const std::string& path) {
      std::error_code ignored;
      return std::filesystem::is_directory(path, ignored);
    });
    const bool none_read = mistakes_.size() == campaigns_.size();
    if (options_.list || (none_read && (!has_folder || message.starts_with("--")))) throw InputError(message);
  }

  const CampaignOptions& options_;
  std::vector<CampaignOptions> variants_;
  ReplayFinder finder_;
  std::vector<std::unique_ptr<ScenarioCampaign>> campaigns_;  // null for one that could not be read
  std::vector<ScenarioResult> blanks_;                        // of each
  std::vector<std::string> sources_, mistakes_;               // the files read, and why any scenario was not
  std::string names_;
};

int run_campaigns(const CampaignOptions& options, Purpose purpose) {
  check_baseline_options(options.baseline, options.tolerances);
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
  const int status = reports.finish();
  if (lost) raise_failure(lost->failure, lost->place);
  return status;
}

CampaignOptions& add_campaign_options(Arguments& arguments, const std::string& default_runs) {
  auto& options = arguments.keep<CampaignOptions>();
  arguments.list("PATH", "Lua scenarios, folders of them, or world files", options.paths);
  arguments.value("--runs", "N", "Runs of each scenario (default: " + default_runs + ")",
                  [&](const std::string& text) { options.runs = parse_runs(text); });
  arguments.value("--seed", "S", "The seed of the first run (default: 1)",
                  [&](const std::string& text) { options.seed = parse_seed(text); });
  arguments.value("-j,--jobs", "J", "Worker processes (default: one for each processor)",
                  [&](const std::string& text) { options.play.jobs = parse_jobs(text); });
  arguments.value("--shard", "I/N", "Split the runs into N parts and do only part I, as in 2/8",
                  [&](const std::string& text) { options.shard = parse_shard(text); });
  arguments.flag("--coverage", "Print all that the runs reached and tried, as tables",
                 options.coverage_tables);
  add_game_options(arguments, options.play);
  add_roam_options(arguments, options.play.roam);
  add_suite_options(arguments, options);
  return options;
}

Work declare_run(Arguments& arguments) {
  CampaignOptions& options = add_campaign_options(arguments, "the scenario's `runs`");
  arguments.value("--out", "DIR", "Shrink each failure and write its replay file here", into(options.out));
  return [&] { return run_campaigns(options, Purpose::run); };
}

Work declare_fuzz(Arguments& arguments) {
  CampaignOptions& options =
      add_campaign_options(arguments, std::to_string(CampaignOptions::default_fuzz_runs) +
                                          " of a world, 100 of a Godot game, 1,000 of a Unity game, or the "
                                          "scenario's `runs` if that is more");
  arguments.value("--time", "TIME", "Search for this long, as in 60s or 10min, shared among the scenarios",
                  [&](const std::string& text) { options.time = parse_wall_time(text, "--time"); });
  arguments.value("--out", "DIR", "The folder for replay files (default: out)", into(options.out));
  arguments.flag("--no-steer", "Play purely random runs, without steering towards what has not been tried",
                 options.no_steer);
  return [&] { return run_campaigns(options, Purpose::fuzz); };
}

Work declare_worst(Arguments& arguments) {
  CampaignOptions& options =
      add_campaign_options(arguments, std::to_string(CampaignOptions::default_worst_runs) +
                                          " of a world, or as for `fuzz` of a real game");
  arguments.value("--out", "DIR", "The folder for replay files (default: out)", into(options.out));
  return [&] { return run_campaigns(options, Purpose::worst); };
}

const Registration run_entry({10,
                              "run",
                              "Run scenarios and their saved replays, the same way each time; use this in CI",
                              "levelsim run scenarios --junit results.xml",
                              {"PATH|--game"},
                              declare_run});
const Registration fuzz_entry({20,
                               "fuzz",
                               "Search for bugs with many random runs, and save each as a short replay",
                               "levelsim fuzz world.yaml --time 60s --faults read_error=0.01",
                               {"PATH|--game"},
                               declare_fuzz});
const Registration worst_entry(
    {30,
     "worst",
     "Search for the costliest frame, and work out the most that any frame can cost",
     "levelsim worst world.yaml --platform ps4",
     {"PATH|--game"},
     declare_worst});

Work declare_explore(Arguments& arguments) {
  auto& options = arguments.keep<CampaignOptions>();
  ExploreBounds& bounds = options.explore.emplace();
  options.play.shuffle = true;
  const auto add_bound = [&](const std::string& name, const std::string& help, std::int64_t low,
                             std::int64_t& bound) {
    arguments.value(name, "N", help + " (default: " + std::to_string(bound) + ")",
                    [=, &bound](const std::string& text) { bound = parse_bound(text, low, name); });
  };
  arguments.list("PATH", "Lua scenarios, or folders of them", options.paths);
  arguments.value("--runs", "N",
                  "Stop after this many runs, counting those cut short (default: " +
                      std::to_string(ExploreBounds::default_runs) + ", or none with --time)",
                  [&](const std::string& text) { options.runs = parse_runs(text); });
  arguments.value("--time", "TIME",
                  "Stop after this long (default: " + to_text(ExploreBounds::default_time) +
                      " a scenario, or none with --runs)",
                  [&](const std::string& text) { options.time = parse_wall_time(text, "--time"); });
  add_bound("--depth", "Vary only the first N choices of a run", 1, bounds.depth);
  add_bound("--width", "Of a choice with more than N answers, try only the lowest and the highest", 2,
            bounds.width);
  add_bound("--max-faults", "The most faults that strike in one run", 0, bounds.max_faults);
  arguments.repeated(
      "--interrupt", "KIND,...",
      "Try a restart, transition, save or power_cut on each frame of each transition and restart",
      [&](const std::string& text) { parse_interrupts(text, options.play.interrupts); });
  arguments.flag("--no-shuffle", "Do not try other orders for waits that end in the same frame",
                 options.play.shuffle, false);
  arguments.flag("--no-prune", "Play every run to its end: slower, with the same findings", bounds.prune,
                 false);
  arguments.flag("--allow-incomplete", "Only warn, and do not fail, if the search hits a limit",
                 bounds.allow_incomplete);
  arguments.value("--out", "DIR", "The folder for replay files (default: out)", into(options.out));
  arguments.value("-j,--jobs", "J", "Worker processes for shrinking (default: one for each processor)",
                  [&](const std::string& text) { options.play.jobs = parse_jobs(text); });
  add_suite_options(arguments, options);
  return [&] { return run_campaigns(options, Purpose::explore); };
}

const Registration explore_entry({40,
                                  "explore",
                                  "Try every combination of a scenario's choices, up to the limits given",
                                  "levelsim explore door.lua --interrupt restart --faults silent=0.1",
                                  {"PATH"},
                                  declare_explore});

}  // namespace
}  // namespace levelsim::cli
