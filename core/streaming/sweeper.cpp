#include "streaming/sweeper.h"

namespace levelsim::core {

Sweeper::Sweeper(const SweepPolicy& policy, MemoryLedger& memory) : policy_(policy), memory_(memory) {}

bool Sweeper::offer_room() {
  if (!memory_.has_garbage()) return false;
  owed_ = owed_ || policy_.pressure.has_value();
  return owed_;
}

void Sweeper::update(TickContext& context, bool streaming) {
  const GameTime now = context.tick.game_now;
  if (policy_.every && next_periodic_ == GameTime{}) next_periodic_ = now + *policy_.every;
  if (streaming) {
    quiet_since_.reset();
  } else if (!quiet_since_) {
    quiet_since_ = now;
  }
  const bool waits_for_quiet = policy_.quiet && quiet_since_ && memory_.has_garbage();
  const bool pressed = policy_.pressure && context.tick.ceiling && memory_.has_garbage() &&
                       static_cast<double>(memory_.used().count) >=
                           *policy_.pressure * static_cast<double>(context.tick.ceiling->count);

  if (owed_ || pressed || (policy_.every && now >= next_periodic_) ||
      (waits_for_quiet && now >= *quiet_since_ + *policy_.quiet)) {
    owed_ = false;
    memory_.sweep();
    context.command(cmd::Sweep{});
    if (policy_.every) next_periodic_ = now + *policy_.every;
  } else if (waits_for_quiet) {
    context.wake_at(*quiet_since_ + *policy_.quiet);
  }
  if (policy_.every) context.wake_for_routine(next_periodic_);
}

}  // namespace levelsim::core
