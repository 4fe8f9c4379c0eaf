#include <fmt/core.h>

#include "sim/app/commands/arguments.h"
#include "sim/app/options.h"
#include "sim/app/output/console.h"
#include "sim/app/output/output_files.h"
#include "sim/app/output/reports.h"
#include "sim/base/input_error.h"
#include "sim/report/result/comparison.h"
#include "sim/report/result/merge.h"
#include "sim/report/result/result.h"
#include "sim/report/writers.h"

namespace levelsim::cli {
namespace {

// The commands that read results, and play nothing.

struct MergeOptions {
  std::vector<std::string> paths;
  std::string baseline;
  Tolerances tolerances;  // of the baseline
  PlayOptions outputs;    // only its report files count
  bool coverage_tables = false;
};

struct CompareOptions {
  std::string before, after, json;
  Tolerances tolerances;
};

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

Results read_complete_results(const std::string& path) {
  Results results = read_results(path);
  if (results.is_interrupted())
    throw InputError({path}, "this campaign was interrupted, so its results prove nothing");
  for (const ScenarioResult& scenario : results.scenarios) {
    if (!scenario.error.empty())
      throw InputError(
          {path}, fmt::format("'{}' could not run, so these results prove nothing of it", scenario.label()));
  }
  if (results.shard.count > 1) {
    throw InputError({path}, fmt::format("this is only shard {}/{}; `levelsim merge` joins the shards",
                                         results.shard.index, results.shard.count));
  }
  return results;
}

int compare_command(const CompareOptions& options) {
  OutputFiles files;
  OutputFile* json = files.add(options.json, "--json");
  files.protect({options.before, options.after});
  const Results before = read_complete_results(options.before), after = read_complete_results(options.after);

  const Comparison comparison = compare_results(before, after, options.tolerances);
  if (comparison.matched == 0)
    throw InputError({options.after}, "none of these scenarios is in " + options.before);
  if (json != nullptr) json->set_text(comparison_json(comparison));
  files.commit();
  (files.uses_standard_output() ? Console::standard_error() : Console::standard_output())
      .say(comparison_text(comparison));
  return comparison.regressions() > 0 ? exit_findings : exit_passed;
}

Work declare_merge(Arguments& arguments) {
  auto& options = arguments.keep<MergeOptions>();
  arguments.list("RESULT", "What each shard wrote with --json, in any order", options.paths);
  add_baseline_options(arguments, options.baseline, options.tolerances);
  arguments.flag("--coverage", "Print all that the runs reached and tried, as tables",
                 options.coverage_tables);
  add_result_files(arguments, options.outputs);
  return [&] { return merge_command(options); };
}

Work declare_compare(Arguments& arguments) {
  auto& options = arguments.keep<CompareOptions>();
  arguments.value("OLD", "", "Results from before a change, as --json writes them", into(options.before));
  arguments.value("NEW", "", "Results from after it", into(options.after));
  add_tolerance_option(arguments, options.tolerances);
  arguments.value("--json", "FILE", "Write the comparison as JSON; - is standard output", into(options.json));
  return [&] { return compare_command(options); };
}

const Registration merge_entry({70,
                                "merge",
                                "Join the results of --shard runs into one",
                                "levelsim merge shard-*.json --junit results.xml",
                                {"RESULT"},
                                declare_merge});
const Registration compare_entry(
    {71,
     "compare",
     "Compare two results, and fail on a new or worse finding, frame, memory peak or transition time",
     "levelsim compare main.json branch.json --tolerance frame=1ms",
     {"OLD", "NEW"},
     declare_compare});

}  // namespace
}  // namespace levelsim::cli
