#include "sim/analysis/bound/allowance.h"

#include <bit>

namespace levelsim::analysis {
namespace {

Counts at_most(std::int64_t most, const Counts& counts) {
  return {std::min(most, counts.objects), std::min(most, counts.scripts), std::min(most, counts.colliders),
          std::min(most, counts.bodies)};
}

// Each object of a last batch also makes the work before it costlier, and each kind of work is rounded.
Duration growth_in_batch(const Allowance& allowance) {
  const std::int64_t doubles_at = allowance.prices.each().doubles_at;
  if (doubles_at == 0) return 0s;
  const double share = static_cast<double>(allowance.rule.batch) / static_cast<double>(2 * doubles_at);
  return times_rounded_up(share, allowance.rule.budget) + 8ns;
}

constexpr std::array kinds_of_count{&Counts::objects, &Counts::scripts, &Counts::colliders, &Counts::bodies};

// An allowance of so many a frame is a knapsack, of which a slice takes as much as its most numerous kind.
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
void add_uneven_bulk(const Counts& bulk, const Prices& prices, std::vector<KnapsackItem>& items) {
  for (const auto last : kinds_of_count) {
    Counts unit;
    for (const auto kind : kinds_of_count) unit.*kind = bulk.*kind >= bulk.*last ? 1 : 0;
    items.push_back({bulk.*last, prices.activation(unit)});
  }
}

// A slice that leaves R behind raises a kind's share of the rest by less than 1 / R. Slices of at least
// `least` thus raise it by a harmonic sum over `least`, apart from the latest, which leaves one behind.
// Returns the price of that one of each kind.
WorkCost add_even_bulk(const Counts& bulk, std::int64_t least, const Prices& prices,
                       std::vector<KnapsackItem>& items) {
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
  items.push_back({largest, each});
  return left_behind;
}

// The least that a slice takes unless a competitor ends its bulk in that frame, or 0 if it is unknown.
// Teardown that shares the allowance gets none while any bulk waits, so each competitor does that only once.
std::int64_t least_slice(const Allowance& allowance) {
  if (allowance.competitors.empty() || allowance.world.streaming.teardown) return 0;
  const std::int64_t per_frame = allowance.rule.per_frame;
  const auto if_it_fits = [&](std::int64_t size) { return size < per_frame ? size : 0; };
  std::int64_t pieces = 0, group = 0;
  for (const Steps& competitor : allowance.competitors) {
    pieces += std::max(if_it_fits(competitor.disabled), if_it_fits(competitor.bodies));
    group = std::max(group, competitor.group);
  }
  return std::max<std::int64_t>(per_frame - pieces - group, 0);
}

// A scene does one thing in a frame, so each unit that it takes is worth its costliest work for that unit.
void add_best_of(std::vector<KnapsackItem>& own, std::vector<KnapsackItem>& items) {
  std::ranges::stable_sort(own, [](const KnapsackItem& a, const KnapsackItem& b) { return b.each < a.each; });
  std::int64_t covered = 0;
  for (const KnapsackItem& item : own) {
    if (item.units > covered) items.push_back({item.units - covered, item.each});
    covered = std::max(covered, item.units);
  }
}

// With `least` 0, nothing is taken to be known about how even the slices are.
WorkCost fill_knapsack(const Allowance& allowance, std::int64_t least) {
  const Prices& prices = allowance.prices;
  const std::int64_t per_frame = allowance.rule.per_frame;
  std::vector<KnapsackItem> items;
  WorkCost work_cost, left_behind;
  std::int64_t group = 0;
  for (const SlicedScene& sliced : allowance.scenes) {
    std::vector<KnapsackItem> own;
    const Steps& steps = sliced.steps;
    if (sliced.tears_down) own.push_back({sliced.objects, prices.teardown(1)});
    if (sliced.activates) {
      group = std::max(group, steps.group);
      if (steps.disabled <= per_frame) own.push_back({steps.disabled, prices.disabling(1)});
      if (steps.bodies <= per_frame) own.push_back({steps.bodies, prices.activation({.bodies = 1})});
      if (least == 0 || sliced.may_reverse) {
        add_uneven_bulk(steps.bulk, prices, own);
      } else {
        const WorkCost one = add_even_bulk(steps.bulk, least, prices, own);
        work_cost.add(one);
        left_behind = std::max(left_behind, one);
      }
    }
    add_best_of(own, items);
  }
  if (least > 0) work_cost.add(left_behind, std::ssize(allowance.competitors) - 1);
  items.push_back({group, prices.activation({.colliders = 1})});
  std::ranges::stable_sort(items,
                           [](const KnapsackItem& a, const KnapsackItem& b) { return b.each < a.each; });
  std::int64_t left = per_frame;
  for (const KnapsackItem& item : items) {
    work_cost.add(item.each, std::min(left, item.units));
    left -= std::min(left, item.units);
  }
  return work_cost;
}

// The costliest slice of a scene that has the whole allowance in every frame, if there are few enough to try.
std::optional<WorkCost> costliest_whole_slice(Counts rest, const Allowance& allowance) {
  constexpr std::int64_t most_slices = 10'000;
  if (rest.largest() / allowance.rule.per_frame > most_slices) return std::nullopt;
  WorkCost costliest;
  for (Counts last; !rest.empty(); rest = rest - last) {
    const Counts slice = rest.slice(allowance.rule.per_frame);
    if (slice != last) costliest = std::max(costliest, allowance.prices.activation(slice));
    last = slice;
  }
  return costliest;
}

// Where one scene at a time comes up undisturbed, its slices are known exactly.
std::optional<WorkCost> spend_undisturbed(const Allowance& allowance) {
  const bool in_turn = allowance.world.engine.one_at_a_time;
  WorkCost up;
  std::int64_t falling = 0;
  for (const SlicedScene& sliced : allowance.scenes) {
    if (sliced.tears_down) falling = in_turn ? std::max(falling, sliced.objects) : falling + sliced.objects;
    if (!sliced.activates) continue;
    if (!in_turn && (allowance.competitors.size() != 1 || sliced.may_reverse)) return std::nullopt;
    const std::optional<WorkCost> slice = costliest_whole_slice(sliced.steps.bulk, allowance);
    if (!slice) return std::nullopt;
    up = std::max({up, *slice, costliest_piece(sliced.steps, allowance.prices)});
  }
  const WorkCost down = allowance.prices.teardown(std::min(falling, allowance.rule.per_frame));
  return allowance.scenes.size() == 1 ? std::max(up, down) : up + down;
}

}  // namespace

WorkCost costliest_piece(const Steps& steps, const Prices& prices) {
  return std::max({prices.disabling(steps.disabled), prices.activation({.colliders = steps.group}),
                   prices.activation({.bodies = steps.bodies})});
}

WorkCost spend_budget(const Allowance& allowance) {
  const Prices& prices = allowance.prices;
  const EngineRules& engine = allowance.world.engine;
  WorkCost all, one_up, one_down, batch, piece;
  for (const SlicedScene& sliced : allowance.scenes) {
    WorkCost up, down;
    if (sliced.activates) {
      piece = std::max(piece, costliest_piece(sliced.steps, prices));
      batch = std::max(batch, prices.activation(at_most(allowance.rule.batch, sliced.steps.bulk)));
      up = std::max(prices.activation(sliced.steps.bulk), costliest_piece(sliced.steps, prices));
    }
    if (sliced.tears_down) {
      batch = std::max(batch, prices.teardown(std::min(allowance.rule.batch, sliced.objects)));
      down = prices.teardown(sliced.objects);
    }
    all.add(std::max(up, down));
    one_up = std::max(one_up, up);
    one_down = std::max(one_down, down);
  }
  if (engine.one_at_a_time) all = std::min(all, one_up + one_down);

  // The first work of a frame is done whatever it costs. A soft budget lets the last overshoot as well.
  const WorkCost first = std::max(batch, piece);
  Duration limit = allowance.rule.budget;
  if (engine.soft_budgets)
    limit += (engine.one_at_a_time ? batch : first).total() + growth_in_batch(allowance);
  return std::max(first, all.within(limit));
}

WorkCost spend_count(const Allowance& allowance) {
  WorkCost shared = fill_knapsack(allowance, 0);
  if (const std::int64_t least = least_slice(allowance))
    shared = std::min(shared, fill_knapsack(allowance, least));
  // A step too large for the allowance has a frame to itself.
  for (const SlicedScene& sliced : allowance.scenes) {
    if (sliced.activates) shared = std::max(shared, costliest_piece(sliced.steps, allowance.prices));
  }
  return std::min(shared, spend_undisturbed(allowance).value_or(shared));
}

}  // namespace levelsim::analysis
