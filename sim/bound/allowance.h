#pragma once

#include "sim/bound/bill.h"
#include "sim/bound/situation.h"
#include "sim/bound/steps.h"

namespace levelsim::bound {

// A scene that may draw on an allowance in this frame.
struct Claim {
  Steps steps;
  std::int64_t objects;
  bool rises, falls;
  bool turns_round;  // it may go down part of the way and then up again
};

// The scenes that share one allowance.
struct Pool {
  const World& world;
  const Prices& prices;
  const Slicing& rule;
  std::vector<Claim> claims;
  std::vector<Steps> rivals;  // all that may have drawn on it while these came up; empty if that is unknown
};

// The dearest step that is done whole.
Bill dearest_piece(const Steps& steps, const Prices& prices);

// The most that a frame's allowance can buy, by `rule.budget` and by `rule.per_frame`.
Bill spend_budget(const Pool& pool);
Bill spend_count(const Pool& pool);

}  // namespace levelsim::bound
