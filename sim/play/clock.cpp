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

void Clock::advance(std::int64_t frames, Duration each) {
  // Nanoseconds overflow after 292 years, and no single wait is longer than ten.
  constexpr Time horizon{24h * 365 * 200};
  if (now() > horizon) throw InputError("the run has passed 200 simulated years");
  if (!is_paused()) game_now_ += frames * each;
  journal_.begin_frame(now() + frames * each, journal_.frame() + frames);
}

}  // namespace levelsim
