#pragma once

#include "sim/machine/hardware.h"

namespace levelsim {

// Prices activation and teardown, and cuts them to the time that they are given.
class WorkMeter {
 public:
  explicit WorkMeter(Hardware& hardware) : hardware_(hardware) {}

  void begin_frame() { pools_ = {}; }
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

  Hardware& hardware_;
  std::array<Pool, 3> pools_;  // by Step
  std::int64_t active_objects_ = 0;
};

}  // namespace levelsim
