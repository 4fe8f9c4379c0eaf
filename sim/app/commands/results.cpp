#include "sim/app/commands/shared_options.h"
#include "sim/app/results_commands.h"

namespace levelsim::cli {
namespace {

Work declare_merge(Arguments& arguments) {
  auto& options = arguments.keep<MergeOptions>();
  arguments.list("RESULT", "What each shard wrote with --json, in any order", options.paths);
  add_baseline_options(arguments, options.baseline, options.tolerances);
  arguments.flag("--coverage", "Print the whole coverage tables", options.coverage_tables);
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
                                "Join the results of shards into what one campaign would have given",
                                "levelsim merge shard-*.json --junit results.xml",
                                {"RESULT"},
                                declare_merge});
const Registration compare_entry(
    {71,
     "compare",
     "Fail on a new or worse finding, or a worse frame, memory peak or transition time",
     "levelsim compare main.json branch.json --tolerance frame=1ms",
     {"OLD", "NEW"},
     declare_compare});

}  // namespace
}  // namespace levelsim::cli
