#pragma once

#include "sim/runtime/machine/hardware.h"

namespace levelsim {

// Prices activation and teardown, and cuts them to the time that they are given.
class WorkMeter {
 public:
  explicit WorkMeter(Hardware& hardware);

  void begin_frame() {
    pools_ = {};
    has_activated_ = false;
  }
  // Charges as much of the work as its limit allows, and returns that much, if any.
  std::optional<Counts> perform(const cmd::Work& work);

 private:
  struct Pool {
    Duration spent{};
    bool used = false;
  };

  template <class Each>
  void itemise(Step step, const Counts& counts, Each each) const;
  Duration price(Step step, const Counts& counts) const;
  std::optional<Counts> fit(const cmd::Work& work, const Pool& pool) const;
  void charge_extras(const cmd::Work& work, const Counts& done);

  Hardware& hardware_;
  bool has_extras_;
  std::array<Pool, 3> pools_;  // by Step
  std::int64_t active_objects_ = 0;
  std::int64_t active_colliders_ = 0, active_bodies_ = 0;  // kept only if they have an upkeep
  bool has_activated_ = false;                             // in this frame
  std::int64_t most_objects_ = 0;                          // active in this frame, once it has activated any
};

}  // namespace levelsim
