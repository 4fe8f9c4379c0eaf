#pragma once

#include "levelsim/memory_ledger.h"
#include "tick_context.h"

namespace levelsim::core {

// Decides when to sweep unused assets out of memory: after an unload, periodically, once streaming is quiet
// or under memory pressure, as the world's policy says.
class Sweeper {
 public:
  Sweeper(const SweepPolicy& policy, MemoryLedger& memory);

  void scene_unloaded() { owed_ = owed_ || policy_.after_unload; }
  void demand() { owed_ = owed_ || memory_.has_garbage(); }
  // Asks for a sweep in this tick to make room. Returns false if the policy allows no sweep now, or there
  // is no garbage.
  bool offer_room();
  // Called after the tick's reads, so that an uncollected scene that is wanted again is not swept first.
  void update(TickContext& context, bool streaming);

 private:
  const SweepPolicy& policy_;
  MemoryLedger& memory_;
  bool owed_ = false;  // a sweep is due in the next update
  GameTime next_periodic_;
  std::optional<GameTime> quiet_since_;
};

}  // namespace levelsim::core
