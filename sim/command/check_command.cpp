#include "sim/command/check_command.h"

#include <algorithm>
#include <filesystem>

#include "sim/command/option_values.h"
#include "sim/command/output/reports.h"
#include "sim/log/log_check.h"
#include "sim/model/input_error.h"

namespace levelsim {
namespace {

// A file whose own name has "=" in it stays that file.
LogSource log_source_of(const std::string& word) {
  const std::size_t sign = word.find('=');
  std::error_code ignored;
  if (sign == std::string::npos || sign == 0 || std::filesystem::exists(word, ignored)) return {word};
  return {word.substr(sign + 1), word.substr(0, sign)};
}

}  // namespace

int check_command(const CheckOptions& options) {
  Reports reports(options.play, {});
  std::vector<LogSource> sources;
  for (const std::string& word : options.logs) {
    sources.push_back(log_source_of(word));
    if (sources.back().path != "-") reports.files().protect({sources.back().path});
  }
  if (std::ranges::count(sources, "-", &LogSource::path) > 1) {
    throw InputError("only one log can be read from standard input");
  }
  Setup setup(read_world(options.world, options.play.overrides));
  reports.files().protect(setup.sources);
  if (!options.settle_limit.empty()) {
    setup.checks.settle_limit = parse_wall_time(options.settle_limit, "--settle-limit");
  }

  ScenarioResult result =
      check_logs(setup, sources, {.policy = options.runs_core ? NeedsPolicy::world : NeedsPolicy::foreign});
  result.strict = options.play.strict;
  reports.add(std::move(result));
  return reports.finish();
}

}  // namespace levelsim
