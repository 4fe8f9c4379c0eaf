#include "sim/cli/shared_options.h"
#include "sim/command/results_commands.h"

namespace levelsim::cli {
namespace {

Work declare_merge(Arguments& arguments) {
  auto& options = arguments.keep<MergeOptions>();
  arguments.list("RESULT", "What each shard wrote with --json, in any order", options.paths);
  add_baseline_option(arguments, options.baseline);
  arguments.flag("--coverage", "Print the whole coverage tables", options.coverage_tables);
  add_result_files(arguments, options.outputs);
  return [&] { return merge_command(options); };
}

Work declare_compare(Arguments& arguments) {
  auto& options = arguments.keep<CompareOptions>();
  arguments.value("OLD", "", "Results from before a change, as --json writes them", into(options.before));
  arguments.value("NEW", "", "Results from after it", into(options.after));
  arguments.repeated(
      "--tolerance", "[FIGURE=]AMOUNT,...",
      "How much worse a figure may get (5%); as in 10%, or frame=1ms,memory=2%,transition=0.5s",
      [&](const std::string& text) { parse_tolerances(text, options.tolerances); });
  arguments.value("--json", "FILE", "Write the comparison as JSON; - is standard output", into(options.json));
  return [&] { return compare_command(options); };
}

const Registration merge_entry({70,
                                "merge",
                                "Join the results of shards into what one campaign would have given",
                                "levelsim merge shard-*.json --junit results.xml",
                                {"RESULT"},
                                declare_merge});
const Registration compare_entry({71,
                                  "compare",
                                  "Fail on a new finding, or a worse frame, memory peak or transition time",
                                  "levelsim compare main.json branch.json --tolerance frame=1ms",
                                  {"OLD", "NEW"},
                                  declare_compare});

}  // namespace
}  // namespace levelsim::cli
