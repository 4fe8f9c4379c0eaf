#include "sim/bound/allowance.h"

namespace levelsim::bound {
namespace {

Counts at_most(std::int64_t most, const Counts& counts) {
  return {std::min(most, counts.objects), std::min(most, counts.scripts), std::min(most, counts.colliders),
          std::min(most, counts.bodies)};
}

// Each object of a last batch also makes the work before it dearer, and each kind of work is rounded.
Duration growth_in_batch(const Pool& pool) {
  const std::int64_t doubles_at = pool.prices.each().doubles_at;
  if (doubles_at == 0) return 0s;
  const double share = static_cast<double>(pool.rule.batch) / static_cast<double>(2 * doubles_at);
  return times_rounded_up(share, pool.rule.budget) + 8ns;
}

}  // namespace

Bill dearest_piece(const Steps& steps, const Prices& prices) {
  return std::max({prices.disabling(steps.disabled), prices.activation({.colliders = steps.group}),
                   prices.activation({.bodies = steps.bodies})});
}

Bill spend_budget(const Pool& pool) {
  const Prices& prices = pool.prices;
  const EngineRules& engine = pool.world.engine;
  Bill all, one_up, one_down, batch, piece;
  for (const Claim& claim : pool.claims) {
    Bill up, down;
    if (claim.rises) {
      piece = std::max(piece, dearest_piece(claim.steps, prices));
      batch = std::max(batch, prices.activation(at_most(pool.rule.batch, claim.steps.bulk)));
      up = std::max(prices.activation(claim.steps.bulk), dearest_piece(claim.steps, prices));
    }
    if (claim.falls) {
      batch = std::max(batch, prices.teardown(std::min(pool.rule.batch, claim.objects)));
      down = prices.teardown(claim.objects);
    }
    all.add(std::max(up, down));
    one_up = std::max(one_up, up);
    one_down = std::max(one_down, down);
  }
  if (engine.one_at_a_time) all = std::min(all, one_up + one_down);

  // The first work of a frame is done whatever it costs. A soft budget lets the last overshoot as well.
  const Bill first = std::max(batch, piece);
  Duration limit = pool.rule.budget;
  if (engine.soft_budgets) limit += (engine.one_at_a_time ? batch : first).total() + growth_in_batch(pool);
  return std::max(first, all.within(limit));
}

}  // namespace levelsim::bound
