#include "sim/command/commands.h"
#include "sim/command/output/reports.h"
#include "sim/command/replay/saved_run.h"
#include "sim/command/replay/stories.h"
#include "sim/report/wording.h"
#include "sim/search/workers/interruption.h"

namespace levelsim {
namespace {

// The finding that it was saved for; failing that, the worst that it has now; failing that, the one that is
// gone.
Finding finding_to_tell(const SavedRun& saved, const SavedRun::Played& played) {
  if (saved.replay().is_record) return saved.replay().finding;
  if (played.recurred) return *played.recurred;
  if (!played.tally.findings.empty()) return played.tally.findings.begin()->second.example().finding;
  return saved.replay().finding;
}

ScenarioResult replayed_result(const SavedRun& saved, const SavedRun::Played& played,
                               const PlayOptions& options) {
  const Replay& replay = saved.replay();
  ScenarioResult result = result_for(saved.runner().scenario(), options);
  result.expect.clear();  // an expectation is about a campaign
  result.strict |= replay.finding.severity == Severity::warning;
  result.first_seed = replay.run.seed;
  result.statistics = played.tally.statistics;
  result.interrupted = !played.tally.first_run;
  for (const auto& [identity, group] : played.tally.findings) {
    const Example& example = group.example();
    result.findings.push_back(
        {.found = {example.finding, example.run.steps, saved.repeat_command(), saved.path()},
         .count = 1,
         .seed = replay.run.seed});
  }
  result.notes = saved.changed_inputs();
  if (!played.misfit.empty()) result.notes.push_back(played.misfit);
  if (replay.is_record) {
    result.notes.push_back("this run was saved for " + replay.finding.message);
  } else if (!played.recurred && !result.interrupted) {
    result.notes.push_back("the finding is gone: " + finding_title(replay.finding) + " did not turn up");
  }
  return result;
}

}  // namespace

int replay_command(const ReplayOptions& options) {
  Reports reports(options.play, {});
  const SavedRun saved(options.path, read_replay(options.path), options.play);
  reports.files().protect({options.path});
  reports.files().protect(saved.runner().scenario().sources);

  catch_interruptions();
  const SavedRun::Played played = saved.play(0);
  ScenarioResult result = replayed_result(saved, played, options.play);
  if (const auto& run = played.tally.first_run) {
    const Example told{.finding = finding_to_tell(saved, played), .run = *run};
    result.story = tell_stories(saved.runner(), {told}, pool_for(options.play)).front();
    reports.offer_events(Reports::Interest::first_run, saved.runner(), *run);
  }
  reports.add(std::move(result));
  return reports.finish();
}

}  // namespace levelsim
