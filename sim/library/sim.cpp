#include "levelsim/sim.h"

#include <ostream>

#include "sim/command/option_values.h"
#include "sim/command/replay/replay_folder.h"
#include "sim/command/replay/saved_run.h"
#include "sim/command/replay/stories.h"
#include "sim/driver/desk.h"
#include "sim/driver/native/shared_library.h"
#include "sim/model/input_error.h"
#include "sim/report/wording.h"
#include "sim/script/scenario_file.h"
#include "sim/search/campaign.h"
#include "sim/search/shrink/shrink_all.h"
#include "sim/search/steer/steering.h"

namespace levelsim::sim {
namespace {

PlayOptions options_of(const Trial& trial) {
  if (trial.jobs < 1 || trial.jobs > max_jobs) throw InputError({"jobs"}, "it must be from 1 to 256");
  if (trial.runs < 0) throw InputError({"runs"}, "it must not be negative");
  PlayOptions options{.strict = trial.strict, .jobs = trial.jobs};
  options.overrides.platform = trial.platform;
  options.overrides.sets = trial.set;
  if (!trial.faults.empty()) parse_faults(trial.faults, options.faults);
  return options;
}

std::shared_ptr<const ForeignDriver> driver_of(const Trial& trial) {
  if (trial.c_driver != nullptr)
    return std::make_shared<ForeignDriver>(foreign::link_c_driver(*trial.c_driver));
  if (!trial.make_driver) return nullptr;
  return std::make_shared<ForeignDriver>(
      ForeignDriver{.scope = static_cast<DriverScope>(trial.scope),
                    .make = [make = trial.make_driver](foreign::Desk& desk) { return make(desk.atlas); }});
}

// Holds one command's findings while they are shrunk, told and saved.
class TrialFindings {
 public:
  TrialFindings(const ScenarioRunner& runner, const PlayOptions& options, const Tally& tally)
      : runner_(runner), options_(options), result_(result_for(runner.scenario(), options)) {
    result_.statistics = tally.statistics;
    for (const auto& [identity, group] : tally.findings) {
      examples_.push_back(group.example());
      result_.findings.push_back({.found = {group.example().finding},
                                  .count = group.count,
                                  .seed = group.example().run.seed,
                                  .expected = result_.expects(identity.kind)});
    }
  }

  // Shrinking would leave a hitch barely over its budget.
  void shrink() {
    for (std::size_t i = 0; i < examples_.size(); ++i) {
      const Finding& finding = examples_[i].finding;
      if (!result_.is_serious(identity_of(finding)) || finding.kind == FindingKind::hitch) continue;
      examples_[i] = shrink_all(runner_, {examples_[i]}, pool_for(options_)).front().example;
      result_.findings[i].found.finding = examples_[i].finding;
    }
  }

  void tell(const std::string& out) {
    const std::vector<Story> stories = tell_stories(runner_, examples_, pool_for(options_));
    std::optional<ReplayFolder> folder;
    if (!out.empty()) folder.emplace(out);
    for (std::size_t i = 0; i < examples_.size(); ++i) {
      const Finding& finding = examples_[i].finding;
      stories_[identity_of(finding)] = story_lines(stories[i]);
      if (!folder || !result_.is_serious(identity_of(finding))) continue;
      result_.findings[i].found.replay =
          folder->add(replay_stem(result_.name, finding), replay_of(examples_[i]), stories[i]);
    }
    OutputFiles files;
    if (folder) folder->stage(files);
    files.commit();
  }

  // `expect` and `sometimes` are about a whole campaign.
  Report report(bool is_campaign) {
    if (is_campaign) decide(result_, "");
    Report report{.runs = result_.statistics.runs};
    for (FindingResult& each : result_.findings) {
      const Finding& finding = each.found.finding;
      each.expected = each.expected && is_campaign;
      report.findings.push_back({std::string(name_of(finding.kind)), finding.subject, finding.message,
                                 finding.advice, result_.fails(each), each.count, each.seed,
                                 stories_[identity_of(finding)], each.found.replay});
    }
    for (const FindingKind kind : result_.missing) report.missing.emplace_back(name_of(kind));
    report.passed = result_.status() == Status::passed;
    return report;
  }

 private:
  Replay replay_of(const Example& example) const {
    const Scenario& scenario = runner_.scenario();
    return {.scenario = scenario.path,
            .overrides = options_.overrides,
            .faults = runner_.options().faults,
            .inputs = hash_inputs(scenario.sources),
            .finding = example.finding,
            .run = example.run,
            .has_linked_driver = scenario.driver && scenario.driver->path.empty()};
  }

  const ScenarioRunner& runner_;
  const PlayOptions& options_;
  ScenarioResult result_;
  std::vector<Example> examples_;  // in step with the result's findings, until `report`
  std::map<FindingIdentity, std::vector<std::string>> stories_;
};

Report play_campaign(const Trial& trial, bool fuzzes) {
  const PlayOptions options = options_of(trial);
  Scenario scenario = read_scenario(trial.path, options.overrides);
  scenario.driver = driver_of(trial);
  const ScenarioRunner runner = runner_for(scenario, scenario.faults, options);

  const std::int64_t usual =
      fuzzes ? std::max(scenario.runs, CampaignOptions::default_fuzz_runs) : scenario.runs;
  const CampaignOutcome outcome = run_campaign(runner, {.first_seed = trial.seed,
                                                        .runs = trial.runs > 0 ? trial.runs : usual,
                                                        .pool = pool_for(options),
                                                        .make_lane = fuzzes ? make_steering_lane : nullptr});
  if (const auto& failure = outcome.failure) {
    raise_failure(*failure, "in the run with seed " +
                                std::to_string(trial.seed + static_cast<std::uint64_t>(failure->task)));
  }
  TrialFindings findings(runner, options, outcome.tally);
  if (fuzzes || !trial.out.empty()) findings.shrink();
  findings.tell(trial.out);
  return findings.report(/*is_campaign=*/true);
}

}  // namespace

const Problem* Report::find(std::string_view kind) const {
  const auto found = std::ranges::find(findings, kind, &Problem::kind);
  return found == findings.end() ? nullptr : &*found;
}

std::ostream& operator<<(std::ostream& out, const Report& report) {
  out << (report.passed ? "passed " : "failed in ") << counted(report.runs, "run") << "\n";
  for (const std::string& kind : report.missing) out << "the expected " << kind << " did not turn up\n";
  for (const Problem& finding : report.findings) {
    out << finding.message << "\n" << finding.advice << "\n";
    for (const std::string& line : finding.story) out << "  " << line << "\n";
    out << "  in " << counted(finding.count, "run") << ", first with seed " << finding.seed << "\n";
    if (!finding.replay.empty()) out << "  saved as " << finding.replay << "\n";
  }
  return out;
}

Report run(const Trial& trial) { return play_campaign(trial, /*fuzzes=*/false); }

Report fuzz(const Trial& trial) { return play_campaign(trial, /*fuzzes=*/true); }

Report replay(const Trial& trial) {
  PlayOptions options = options_of(trial);
  const SavedRun saved(trial.path, read_replay(trial.path), options, driver_of(trial));
  options.strict = options.strict || saved.replay().finding.severity == Severity::warning;
  TrialFindings findings(saved.runner(), options, saved.play(0).tally);
  findings.tell("");
  return findings.report(/*is_campaign=*/false);
}

}  // namespace levelsim::sim
