#pragma once

#include <functional>
#include <map>

#include "levelsim/world.h"
#include "sim/model/run_result.h"
#include "sim/search/tape/tapes.h"

namespace levelsim {

using EventObserver = std::function<void(const Event&, const Names&)>;

struct RunExtras {
  EventObserver observer;
  std::string keep_saves_as;  // the name of its folder of real save files; without one they are removed
  bool twice = false;         // it is played again, and any difference is a finding
  std::optional<std::uint64_t> seed;  // the choices are RandomChoices of it, so long tapes may be dropped
  bool without_faults = false;        // no fault strikes, whatever the choices
};

struct RunOutcome {
  Verdict verdict;
  Tapes tapes;
  std::int64_t work = 0;  // roughly proportional to the time it took, and repeatable
};

// One scenario under fixed settings: a function from choices to an outcome.
class Runner {
 public:
  virtual ~Runner() = default;

  RunOutcome run(ChoiceSource& choices, const RunExtras& extras = {}) const;
  virtual const World& world() const = 0;
  virtual bool has_foreign_driver() const { return false; }

 private:
  // Fills in all but the tapes.
  virtual RunOutcome play_and_judge(ChoiceSource& choices, const RunExtras& extras) const = 0;
};

}  // namespace levelsim
