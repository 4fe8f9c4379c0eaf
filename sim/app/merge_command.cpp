#include "sim/app/output/reports.h"
#include "sim/app/results_commands.h"
#include "sim/report/result/baseline.h"
#include "sim/report/result/merge.h"
#include "sim/report/result/result_file.h"

namespace levelsim {

int merge_command(const MergeOptions& options) {
  check_baseline_options(options.baseline, options.tolerances);
  Reports reports(options.outputs, {});
  reports.files().protect(options.paths);
  reports.files().protect({options.baseline});

  const Results baseline = options.baseline.empty() ? Results() : read_results(options.baseline);
  std::vector<ShardResults> shards;
  for (const std::string& path : options.paths) {
    Results& results = shards.emplace_back(ShardResults{path, read_results(path)}).results;
    if (options.baseline.empty()) continue;
    adopt_baseline(results.scenarios, baseline, options.tolerances);
    if (results.shard.count > 1) continue;
    for (ScenarioResult& scenario : results.scenarios) note_gone(scenario);
  }

  Results whole = merge_shards(std::move(shards));
  for (const ScenarioResult& scenario : whole.scenarios) {
    reports.make_room_for(scenario.label());
    if (scenario.campaign && scenario.campaign->command == "fuzz")
      reports.show_coverage(CoverageDetail::summary);
  }
  reports.note_unused_worlds(whole.unused_worlds);
  if (options.coverage_tables) reports.show_coverage(CoverageDetail::tables);
  for (ScenarioResult& scenario : whole.scenarios) reports.add(std::move(scenario));
  return reports.finish();
}

}  // namespace levelsim
