#include "sim/app/commands/arguments.h"
#include "sim/app/options.h"
#include "sim/app/output/reports.h"
#include "sim/app/replay/saved_run.h"
#include "sim/base/unit_text.h"
#include "sim/report/snapshot.h"
#include "sim/search/workers/pool.h"

namespace levelsim::cli {
namespace {

// The finding that it was saved for; failing that, the worst that it has now; failing that, the one that is
// gone.
Finding finding_to_tell(const SavedRun& saved, const SavedRun::Played& played) {
  if (saved.replay().is_record) return saved.replay().finding;
  if (played.recurred) return *played.recurred;
  if (!played.tally.findings.empty()) return played.tally.findings.begin()->second.example().finding;
  return saved.replay().finding;
}

// If a driver crashes on the way, the run ends there.
std::vector<Snapshot> snapshots_of(const SavedRun& saved, const RunRecord& run,
                                   const std::vector<Time>& moments) {
  if (moments.empty()) return {};
  std::deque<SnapshotTaker> takers;
  for (const Time moment : moments) takers.emplace_back(*saved.runner().scenario().setup, moment);
  feed_from_tapes(saved.runner(), run.tapes,
                  saved.options().watchdog_time())([&](const Event& event, const Names& names) {
    for (SnapshotTaker& taker : takers) taker.on(event, names);
  });
  std::vector<Snapshot> snapshots;
  for (SnapshotTaker& taker : takers) {
    if (interruption() == 0) snapshots.push_back(taker.take());
  }
  return snapshots;
}

int replay_command(const ReplayOptions& options) {
  const SavedRun saved(options.path, read_replay(options.path, options.play.game), options.play);
  Reports reports(saved.options(), {});
  reports.files().protect({options.path});
  reports.files().protect(saved.runner().scenario().sources);

  catch_interruptions();
  const SavedRun::Played played = saved.play(0);
  const auto& read_in_run = played.tally.statistics.sources;
  reports.files().protect({read_in_run.begin(), read_in_run.end()});
  ScenarioResult result = saved.result_of(played);
  if (const auto& run = played.tally.first_run) {
    const Example told{.finding = finding_to_tell(saved, played), .run = *run};
    result.story = tell_stories(saved.runner(), {told}, saved.pool()).front();
    result.snapshots = snapshots_of(saved, *run, options.moments);
    reports.offer_events(Reports::Interest::first_run, saved.runner(), *run);
  }
  reports.add(std::move(result));
  return reports.finish();
}

Work declare_replay(Arguments& arguments) {
  auto& options = arguments.keep<ReplayOptions>();
  arguments.value("FILE", "", "A replay file", into(options.path));
  arguments.repeated("--at", "TIME,...",
                     "Print the scenes, waits, pauses, players and memory at this time, as in 12.3s",
                     [&](const std::string& text) {
                       for (const std::string& time : split_at_commas(text))
                         options.moments.emplace_back(parse_duration(time, {"--at"}));
                     });
  add_game_options(arguments, options.play);
  add_roam_options(arguments, options.play.roam);
  add_play_options(arguments, options.play);
  return [&] { return replay_command(options); };
}

const Registration replay_entry({50,
                                 "replay",
                                 "Repeat a saved run and tell its story",
                                 "levelsim replay out/door-soft_lock-lift.yaml --at 12.3s",
                                 {"FILE"},
                                 declare_replay});

}  // namespace
}  // namespace levelsim::cli
