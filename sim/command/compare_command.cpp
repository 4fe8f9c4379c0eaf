#include <fmt/core.h>

#include "sim/command/commands.h"
#include "sim/command/option_values.h"
#include "sim/command/output/console.h"
#include "sim/command/output/output_files.h"
#include "sim/command/results_commands.h"
#include "sim/input/units.h"
#include "sim/model/text.h"
#include "sim/report/comparison_report.h"
#include "sim/result_file/result_file.h"

namespace levelsim {
namespace {

// Only a figure that is named can have an amount.
Tolerance parse_tolerance(std::string_view text, std::optional<Figure> figure) {
  const Location where{"--tolerance"};
  constexpr double most_percent = 1e6;
  if (text.ends_with('%'))
    return {.percent = parse_number(text.substr(0, text.size() - 1), 0, most_percent, where)};
  if (text.find_first_not_of("0123456789.") == std::string_view::npos) {
    const double share = parse_number(text, 0, most_percent, where);
    if (share >= 1) throw InputError(where, fmt::format("'{0}' is ambiguous; did you mean {0}%?", text));
    return {.percent = 100 * share};
  }
  if (!figure) {
    throw InputError(
        where, fmt::format("'{}' is not a share; write 10%, or frame=1ms,memory=2%,transition=0.5s", text));
  }
  return {.percent = 0,
          .amount = figure == Figure::memory ? parse_bytes(text, where).count
                                             : parse_duration(text, where).count()};
}

Results read_complete_results(const std::string& path) {
  Results results = read_results(path);
  if (results.is_interrupted())
    throw InputError({path}, "this campaign was interrupted, so its results prove nothing");
  if (results.shard.count > 1) {
    throw InputError({path}, fmt::format("this is only shard {}/{}; `levelsim merge` joins the shards",
                                         results.shard.index, results.shard.count));
  }
  return results;
}

}  // namespace

void parse_tolerances(std::string_view text, Tolerances& tolerances) {
  for (const std::string& item : split_at_commas(text)) {
    const std::size_t equals = item.find('=');
    if (equals == std::string::npos) {
      tolerances.values.fill(parse_tolerance(item, std::nullopt));
      continue;
    }
    const std::string name = item.substr(0, equals);
    const std::optional<Figure> figure = enum_named<Figure>(name);
    if (!figure)
      throw InputError({"--tolerance"}, "unknown figure '" + name + "'" + suggestion(name, names_of<Figure>));
    tolerances[*figure] = parse_tolerance(item.substr(equals + 1), figure);
  }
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

}  // namespace levelsim
