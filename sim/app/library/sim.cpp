#include "levelsim/sim.h"

#include <ostream>

#include "sim/app/campaign/scenario_campaign.h"
#include "sim/app/options.h"
#include "sim/app/replay/saved_run.h"
#include "sim/base/input_error.h"
#include "sim/driver/driver_host.h"
#include "sim/driver/native/shared_library.h"
#include "sim/report/wording.h"
#include "sim/script/scenario_file.h"

namespace levelsim::sim {
namespace {

PlayOptions options_of(const Trial& trial) {
  if (trial.jobs < 1 || trial.jobs > max_jobs) throw InputError({"jobs"}, "it must be from 1 to 256");
  if (trial.runs < 0) throw InputError({"runs"}, "it must not be negative");
  PlayOptions options;
  options.strict = trial.strict;
  options.jobs = trial.jobs;
  options.overrides.platform = trial.platform;
  options.overrides.sets = trial.set;
  if (!trial.faults.empty()) parse_faults(trial.faults, options.faults);
  if (trial.players != 0) options.roam.players = parse_players(std::to_string(trial.players));
  if (!trial.actions.empty()) parse_actions(trial.actions, options.roam.actions);
  return options;
}

std::shared_ptr<const ForeignDriver> driver_of(const Trial& trial) {
  if (trial.c_driver != nullptr)
    return std::make_shared<ForeignDriver>(foreign::link_c_driver(*trial.c_driver));
  if (!trial.make_driver) return nullptr;
  return std::make_shared<ForeignDriver>(ForeignDriver{
      .scope = static_cast<DriverScope>(trial.scope),
      .make = [make = trial.make_driver](foreign::DriverHost& host) { return make(host.atlas); }});
}

Report report_of(const ScenarioResult& result) {
  Report report{.passed = is_success(result.status()),
                .runs = result.statistics.runs,
                .warned = result.status() == Status::warned};
  for (const FindingResult& each : result.findings) {
    const Occurrence& headline = each.headline();
    const Finding& finding = headline.finding;
    report.findings.push_back({std::string(name_of(finding.kind)), finding.subject, finding.message,
                               finding.advice, result.fails(each), each.count, each.seed,
                               story_lines(headline.story), headline.replay});
  }
  for (const FindingKind kind : result.missing) report.missing.emplace_back(name_of(kind));
  for (const FindingKind kind : result.not_applied) report.not_applied.emplace_back(name_of(kind));
  return report;
}

Report play_campaign(const Trial& trial, Purpose purpose) {
  CampaignOptions options{.play = options_of(trial)};
  if (trial.seed != Trial().seed) options.seed = trial.seed;
  if (trial.runs > 0) options.runs = trial.runs;
  std::optional<ReplayFolder> replays;
  if (!trial.out.empty()) replays.emplace(trial.out);

  Scenario scenario = read_scenario(trial.path, options.play.overrides);
  scenario.driver = driver_of(trial);
  ReplayFinder finder;
  const ScenarioCampaign campaign(scenario, options, purpose, finder);
  ScenarioResult result = campaign.blank_result();
  const std::vector<LostRun> lost =
      campaign.run(result, {.replays = replays ? &*replays : nullptr, .stories = true});
  if (!lost.empty()) raise_failure(lost.front().failure, lost.front().place);
  return report_of(result);
}

}  // namespace

const Problem* Report::find(std::string_view kind) const {
  const auto found = std::ranges::find(findings, kind, &Problem::kind);
  return found == findings.end() ? nullptr : &*found;
}

std::ostream& operator<<(std::ostream& out, const Report& report) {
  const Status status = report.warned ? Status::warned : report.passed ? Status::passed : Status::failed;
  out << verdict_word(status) << " in " << counted(report.runs, "run") << "\n";
  for (const std::string& kind : report.not_applied) out << "the check for " << kind << " was not applied\n";
  for (const std::string& kind : report.missing) out << "the expected " << kind << " did not turn up\n";
  for (const Problem& finding : report.findings) {
    out << finding.message << "\n" << finding.advice << "\n";
    for (const std::string& line : finding.story) out << "  " << line << "\n";
    out << "  in " << counted(finding.count, "run") << ", first with seed " << finding.seed << "\n";
    if (!finding.replay.empty()) out << "  saved as " << finding.replay << "\n";
  }
  return out;
}

Report run(const Trial& trial) { return play_campaign(trial, Purpose::run); }

Report fuzz(const Trial& trial) { return play_campaign(trial, Purpose::fuzz); }

Report replay(const Trial& trial) {
  const SavedRun saved(trial.path, read_replay(trial.path), options_of(trial), driver_of(trial));
  const SavedRun::Played played = saved.play(0);
  ScenarioResult result = saved.result_of(played);
  std::vector<Example> examples;
  examples.reserve(played.tally.findings.size());
  for (const auto& [identity, group] : played.tally.findings) examples.push_back(group.example());
  for (auto finding = result.findings.begin();
       Story & story : tell_stories(saved.runner(), examples, saved.pool()))
    finding++->found.story = std::move(story);
  return report_of(result);
}

}  // namespace levelsim::sim
