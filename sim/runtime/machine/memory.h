#pragma once

#include "levelsim/memory_ledger.h"
#include "sim/runtime/machine/hardware.h"

namespace levelsim {

// The machine's memory: a ledger whose every change is an event, and injected pressure on top.
class Memory {
 public:
  explicit Memory(Hardware& hardware) : hardware_(hardware), ledger_(hardware.world) {}

  const MemoryLedger& ledger() const { return ledger_; }
  Bytes used() const { return ledger_.used() + games_own_ + pressure_; }
  Bytes pressure() const { return pressure_; }
  // What is not there for scenes.
  Bytes reserved() const { return games_own_ + pressure_; }
  // What that leaves for them.
  std::optional<Bytes> ceiling() const {
    const std::optional<Bytes>& total = hardware_.platform.memory;
    return total ? std::optional(std::max(*total - reserved(), Bytes{})) : std::nullopt;
  }

  void claim(SceneId scene);
  void arrive(SceneId scene);
  void release(SceneId scene, bool was_loaded);
  void sweep();
  // What scripts and the driver say that they use.
  void set_games_own(Bytes bytes) {
    games_own_ = bytes;
    report({});
  }

  void poll() {
    if (hardware_.journal.now() >= pressure_ends_) end_pressure();
  }
  Time next_change() const { return pressure_ends_; }

 private:
  void report(SceneId scene);
  void end_pressure();

  Hardware& hardware_;
  MemoryLedger ledger_;
  std::int64_t live_objects_ = 0;
  Bytes games_own_, pressure_, reported_;
  Time pressure_ends_ = never;
};

}  // namespace levelsim
