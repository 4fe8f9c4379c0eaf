#include "sim/search/runner.h"

#include "sim/search/tape/recorder.h"

namespace levelsim {

RunOutcome Runner::run(ChoiceSource& choices, const RunExtras& extras) const {
  Recorder recorder(choices);
  RunOutcome outcome = play_and_judge(recorder, extras);
  outcome.tapes = recorder.take();
  outcome.work += static_cast<std::int64_t>(outcome.tapes.draws());
  return outcome;
}

}  // namespace levelsim
