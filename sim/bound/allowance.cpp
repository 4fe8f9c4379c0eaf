#include "sim/bound/allowance.h"

#include <bit>

namespace levelsim::analysis {
namespace {

Counts at_most(std::int64_t most, const Counts& counts) {
  return {std::min(most, counts.objects), std::min(most, counts.scripts), std::min(most, counts.colliders),
          std::min(most, counts.bodies)};
}

// Each object of a last batch also makes the work before it costlier, and each kind of work is rounded.
Duration growth_in_batch(const Allowance& pool) {
  const std::int64_t doubles_at = pool.prices.each().doubles_at;
  if (doubles_at == 0) return 0s;
  const double share = static_cast<double>(pool.rule.batch) / static_cast<double>(2 * doubles_at);
  return times_rounded_up(share, pool.rule.budget) + 8ns;
}

constexpr std::array kinds_of_count{&Counts::objects, &Counts::scripts, &Counts::colliders, &Counts::bodies};

// A scene can take up to `units` of the allowance at this price each.
struct KnapsackItem {
  std::int64_t units;
  WorkCost each;
};

Counts one_of_kind(std::int64_t Counts::*kind) {
  Counts one;
  one.*kind = 1;
  return one;
}

// Slices round down, so the less numerous kinds pile up at the end. Many small slices can leave as many
// of them as of the most numerous.
void offer_uneven_bulk(const Counts& bulk, const Prices& prices, std::vector<KnapsackItem>& offers) {
  for (const auto last : kinds_of_count) {
    Counts unit;
    for (const auto kind : kinds_of_count) unit.*kind = bulk.*kind >= bulk.*last ? 1 : 0;
    offers.push_back({bulk.*last, prices.activation(unit)});
  }
}

// A slice that leaves R behind raises a kind's share of the rest by less than 1 / R. Slices of at least
// `least` thus raise it by a harmonic sum over `least`, apart from the latest, which leaves one behind.
// Returns the price of that one of each kind.
WorkCost offer_even_bulk(const Counts& bulk, std::int64_t least, const Prices& prices,
                         std::vector<KnapsackItem>& offers) {
  const std::int64_t largest = bulk.largest();
  const auto harmonic = std::bit_width(static_cast<std::uint64_t>(largest / least));
  const double drift = static_cast<double>(harmonic) / static_cast<double>(least);
  WorkCost each, left_behind;
  for (const auto kind : kinds_of_count) {
    if (bulk.*kind == 0) continue;
    const WorkCost one = prices.activation(one_of_kind(kind));
    const double share = static_cast<double>(bulk.*kind) / static_cast<double>(largest) + drift;
    each.add(one.within(times_rounded_up(share, one.total())));
    if (bulk.*kind < largest) left_behind.add(one);
  }
  offers.push_back({largest, each});
  return left_behind;
}

// The least that a slice takes unless a rival ends its bulk in that frame, or 0 if it is unknown. Teardown
// that shares the allowance gets none while any bulk waits, so each rival does that only once.
std::int64_t least_slice(const Allowance& pool) {
  if (pool.competitors.empty() || pool.world.streaming.teardown) return 0;
  const std::int64_t allowance = pool.rule.per_frame;
  const auto if_it_fits = [&](std::int64_t size) { return size < allowance ? size : 0; };
  std::int64_t pieces = 0, group = 0;
  for (const Steps& rival : pool.competitors) {
    pieces += std::max(if_it_fits(rival.disabled), if_it_fits(rival.bodies));
    group = std::max(group, rival.group);
  }
  return std::max<std::int64_t>(allowance - pieces - group, 0);
}

// A scene does one thing in a frame, so each unit that it takes is worth its best offer for that unit.
void add_best_of(std::vector<KnapsackItem>& own, std::vector<KnapsackItem>& offers) {
  std::ranges::stable_sort(own, [](const KnapsackItem& a, const KnapsackItem& b) { return b.each < a.each; });
  std::int64_t covered = 0;
  for (const KnapsackItem& offer : own) {
    if (offer.units > covered) offers.push_back({offer.units - covered, offer.each});
    covered = std::max(covered, offer.units);
  }
}

// With `least` 0, nothing is taken to be known about how even the slices are.
WorkCost fill_knapsack(const Allowance& pool, std::int64_t least) {
  const Prices& prices = pool.prices;
  const std::int64_t allowance = pool.rule.per_frame;
  std::vector<KnapsackItem> offers;
  WorkCost work_cost, left_behind;
  std::int64_t group = 0;
  for (const SlicedScene& sliced : pool.scenes) {
    std::vector<KnapsackItem> own;
    const Steps& steps = sliced.steps;
    if (sliced.tears_down) own.push_back({sliced.objects, prices.teardown(1)});
    if (sliced.activates) {
      group = std::max(group, steps.group);
      if (steps.disabled <= allowance) own.push_back({steps.disabled, prices.disabling(1)});
      if (steps.bodies <= allowance) own.push_back({steps.bodies, prices.activation({.bodies = 1})});
      if (least == 0 || sliced.may_reverse) {
        offer_uneven_bulk(steps.bulk, prices, own);
      } else {
        const WorkCost one = offer_even_bulk(steps.bulk, least, prices, own);
        work_cost.add(one);
        left_behind = std::max(left_behind, one);
      }
    }
    add_best_of(own, offers);
  }
  if (least > 0) work_cost.add(left_behind, std::ssize(pool.competitors) - 1);
  offers.push_back({group, prices.activation({.colliders = 1})});
  std::ranges::stable_sort(offers,
                           [](const KnapsackItem& a, const KnapsackItem& b) { return b.each < a.each; });
  std::int64_t left = allowance;
  for (const KnapsackItem& offer : offers) {
    work_cost.add(offer.each, std::min(left, offer.units));
    left -= std::min(left, offer.units);
  }
  return work_cost;
}

// The costliest slice of a scene that has the whole allowance in every frame, if there are few enough to try.
std::optional<WorkCost> costliest_whole_slice(Counts rest, const Allowance& pool) {
  constexpr std::int64_t most_slices = 10'000;
  if (rest.largest() / pool.rule.per_frame > most_slices) return std::nullopt;
  WorkCost costliest;
  for (Counts last; !rest.empty(); rest = rest - last) {
    const Counts slice = rest.slice(pool.rule.per_frame);
    if (slice != last) costliest = std::max(costliest, pool.prices.activation(slice));
    last = slice;
  }
  return costliest;
}

// Where one scene at a time comes up undisturbed, its slices are known exactly.
std::optional<WorkCost> spend_undisturbed(const Allowance& pool) {
  const bool in_turn = pool.world.engine.one_at_a_time;
  WorkCost up;
  std::int64_t falling = 0;
  for (const SlicedScene& sliced : pool.scenes) {
    if (sliced.tears_down) falling = in_turn ? std::max(falling, sliced.objects) : falling + sliced.objects;
    if (!sliced.activates) continue;
    if (!in_turn && (pool.competitors.size() != 1 || sliced.may_reverse)) return std::nullopt;
    const std::optional<WorkCost> slice = costliest_whole_slice(sliced.steps.bulk, pool);
    if (!slice) return std::nullopt;
    up = std::max({up, *slice, costliest_piece(sliced.steps, pool.prices)});
  }
  const WorkCost down = pool.prices.teardown(std::min(falling, pool.rule.per_frame));
  return pool.scenes.size() == 1 ? std::max(up, down) : up + down;
}

}  // namespace

WorkCost costliest_piece(const Steps& steps, const Prices& prices) {
  return std::max({prices.disabling(steps.disabled), prices.activation({.colliders = steps.group}),
                   prices.activation({.bodies = steps.bodies})});
}

WorkCost spend_budget(const Allowance& pool) {
  const Prices& prices = pool.prices;
  const EngineRules& engine = pool.world.engine;
  WorkCost all, one_up, one_down, batch, piece;
  for (const SlicedScene& sliced : pool.scenes) {
    WorkCost up, down;
    if (sliced.activates) {
      piece = std::max(piece, costliest_piece(sliced.steps, prices));
      batch = std::max(batch, prices.activation(at_most(pool.rule.batch, sliced.steps.bulk)));
      up = std::max(prices.activation(sliced.steps.bulk), costliest_piece(sliced.steps, prices));
    }
    if (sliced.tears_down) {
      batch = std::max(batch, prices.teardown(std::min(pool.rule.batch, sliced.objects)));
      down = prices.teardown(sliced.objects);
    }
    all.add(std::max(up, down));
    one_up = std::max(one_up, up);
    one_down = std::max(one_down, down);
  }
  if (engine.one_at_a_time) all = std::min(all, one_up + one_down);

  // The first work of a frame is done whatever it costs. A soft budget lets the last overshoot as well.
  const WorkCost first = std::max(batch, piece);
  Duration limit = pool.rule.budget;
  if (engine.soft_budgets) limit += (engine.one_at_a_time ? batch : first).total() + growth_in_batch(pool);
  return std::max(first, all.within(limit));
}

WorkCost spend_count(const Allowance& pool) {
  WorkCost shared = fill_knapsack(pool, 0);
  if (const std::int64_t least = least_slice(pool)) shared = std::min(shared, fill_knapsack(pool, least));
  // A step too large for the allowance has a frame to itself.
  for (const SlicedScene& sliced : pool.scenes) {
    if (sliced.activates) shared = std::max(shared, costliest_piece(sliced.steps, pool.prices));
  }
  return std::min(shared, spend_undisturbed(pool).value_or(shared));
}

}  // namespace levelsim::analysis
