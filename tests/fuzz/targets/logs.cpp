#include <sstream>

#include "sim/calibrate/costs/cost_fit.h"
#include "sim/log/log_check.h"
#include "sim/log/path/path_recorder.h"
#include "sim/report/result/result.h"
#include "sim/report/writers.h"
#include "targets.h"

namespace levelsim::fuzz {

void try_log(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  const LogSource source{.path = "game.jsonl", .stream = &stream};
  Setup setup(sample_world());
  logs::PathRecorder recorder(setup, 0.1);
  const LogCheckOptions options{.policy = bytes.size() % 2 == 0 ? NeedsPolicy::world : NeedsPolicy::foreign,
                                .observer = [&](const Event& event, const Names& names, bool implied) {
                                  recorder.on(event, names, implied);
                                }};
  Results results;
  results.scenarios.push_back(check_logs(setup, {&source, 1}, options).result);
  logs::path_scenario(recorder.finish(), setup.world, {});
  require_accepted([&] { parse_results(json_report(results), "results.json"); }, "a log's results read back");

  // Fitting takes far longer than checking.
  if (bytes.size() % 8 != 0) return;
  stream = std::istringstream(std::string(bytes));
  fit_costs(setup, {&source, 1});
}

}  // namespace levelsim::fuzz
