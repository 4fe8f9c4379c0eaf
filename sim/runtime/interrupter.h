#pragma once

#include "sim/runtime/simulation.h"

namespace levelsim {

// Asks on each frame of each transition and restart whether to break in now, until it has done so once.
class Interrupter {
 public:
  Interrupter(Context& context, Simulation& simulation);

  // Whether it has a question for the next frame, which then must not be skipped.
  bool is_poised() const { return stream_ && has_opening(); }
  // Comes before the driver's tick.
  void ask();

 private:
  bool has_opening() const;
  bool is_possible(Interrupt kind) const;
  std::vector<LevelId> destinations() const;

  Context& context_;
  Simulation& simulation_;
  StreamId stream_;  // none once it has broken in, or if it never will
};

}  // namespace levelsim
