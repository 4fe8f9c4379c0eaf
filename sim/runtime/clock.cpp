#include "sim/runtime/clock.h"

#include "sim/base/input_error.h"

namespace levelsim {

bool Clock::pause(const ev::Paused& pause) {
  const auto held = std::ranges::find(pausers_, pause.who, &ev::Paused::who);
  const bool is_new = held == pausers_.end();
  if (!is_new && (held->by || !pause.by)) return false;
  (is_new ? pausers_.emplace_back() : *held) = pause;
  journal_.emit(pause);
  return is_new;
}

bool Clock::resume(Name who) {
  if (std::erase_if(pausers_, [who](const ev::Paused& pause) { return pause.who == who; }) == 0) return false;
  journal_.emit(ev::Resumed{who});
  return true;
}

void Clock::end_story_pauses() {
  for (std::size_t i = pausers_.size(); i-- > 0;) {
    if (!pausers_[i].by) resume(pausers_[i].who);
  }
}

void Clock::refuse_to_go_on() { throw InputError("the run has passed 200 simulated years"); }

}  // namespace levelsim
