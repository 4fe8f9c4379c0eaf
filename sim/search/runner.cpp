#include "sim/search/runner.h"

#include "sim/search/rerun.h"
#include "sim/search/tape/recorder.h"

namespace levelsim {

RunOutcome Runner::run(ChoiceSource& choices, const RunExtras& extras) const {
  if (extras.twice) return run_twice(*this, choices, extras);
  Recorder recorder(choices, extras.seed);
  RunOutcome outcome = play_and_judge(recorder, extras);
  outcome.work += static_cast<std::int64_t>(recorder.draws());
  outcome.tapes = recorder.take();
  if (!extras.without_faults) try_without_faults(*this, outcome);
  return outcome;
}

}  // namespace levelsim
