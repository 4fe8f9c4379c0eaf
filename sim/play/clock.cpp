#include "sim/play/clock.h"

#include "sim/model/input_error.h"

namespace levelsim {

bool Clock::pause(Name who) {
  if (std::ranges::find(pausers_, who) != pausers_.end()) return false;
  pausers_.push_back(who);
  journal_.emit(ev::Paused{who});
  return true;
}

bool Clock::resume(Name who) {
  if (std::erase(pausers_, who) == 0) return false;
  journal_.emit(ev::Resumed{who});
  return true;
}

void Clock::refuse_to_go_on() { throw InputError("the run has passed 200 simulated years"); }

}  // namespace levelsim
