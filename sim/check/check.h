#pragma once

#include <fmt/core.h>

#include "sim/check/findings.h"
#include "sim/check/state/run_state.h"
#include "sim/check/wording.h"
#include "sim/base/text.h"
#include "sim/model/run_result.h"

namespace levelsim::check {

template <class What, class... Events>
inline constexpr bool is_one_of = (std::is_same_v<What, Events> || ...);

// What every check is given. A check declares `on(const X&)` for each event that it reads, and sees the
// ledger with that event in it; `before(const X&)` sees the ledger without. X may also be a Passage or a
// FrameEnded. `conclude(Verdict&)` adds to the verdict. All are found at compile time.
class Check {
 public:
  Check(const Ledger& run_ledger, Findings& run_findings)
      : ledger(run_ledger), world(run_ledger.world), findings(run_findings) {}

  Time now() const { return ledger.clock.now; }
  template <class Key>
  std::string_view name(Key key) const {
    return ledger.name(key);
  }

  const Ledger& ledger;
  const World& world;
  Findings& findings;
};

}  // namespace levelsim::check
