#include <fmt/core.h>

#include "sim/base/input_error.h"
#include "sim/app/commands.h"
#include "sim/app/output/console.h"
#include "sim/app/output/output_files.h"
#include "sim/app/results_commands.h"
#include "sim/report/comparison_report.h"
#include "sim/report/result/result_file.h"

namespace levelsim {
namespace {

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

}  // namespace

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

}  // namespace levelsim
