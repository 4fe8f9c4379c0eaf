#pragma once

#include "levelsim/memory_ledger.h"
#include "turn.h"

namespace levelsim::core {

// Decides when to sweep, by the world's policy.
class Sweeper {
 public:
  Sweeper(const SweepPolicy& policy, MemoryLedger& memory);

  void scene_unloaded() { owed_ = owed_ || policy_.after_unload; }
  // Asks for a sweep in this tick to make room. False if the policy has none to give, or it would free
  // nothing.
  bool offer_room();
  // After the tick's reads, so that an uncollected scene that is wanted again is not swept first.
  void update(Turn& turn, bool streaming);
  bool ever_sweeps() const { return ever_sweeps_; }

 private:
  const SweepPolicy& policy_;
  MemoryLedger& memory_;
  bool ever_sweeps_ = policy_.after_unload || policy_.every || policy_.quiet || policy_.pressure;
  bool owed_ = false;
  GameTime next_periodic_;
  std::optional<GameTime> quiet_since_;
};

}  // namespace levelsim::core
