// An allowance of so many a frame is a knapsack: a slice takes as much of it as its most numerous kind.

#include <bit>

#include "sim/bound/allowance.h"

namespace levelsim::bound {
namespace {

constexpr std::array kinds_of_count{&Counts::objects, &Counts::scripts, &Counts::colliders, &Counts::bodies};

// A scene can take up to `units` of the allowance at this price each.
struct Offer {
  std::int64_t units;
  Bill each;
};

Counts one_of_kind(std::int64_t Counts::*kind) {
  Counts one;
  one.*kind = 1;
  return one;
}

// Slices round down, so the less numerous kinds pile up at the end. Many small slices can leave as many
// of them as of the most numerous.
void offer_uneven_bulk(const Counts& bulk, const Prices& prices, std::vector<Offer>& offers) {
  for (const auto last : kinds_of_count) {
    Counts unit;
    for (const auto kind : kinds_of_count) unit.*kind = bulk.*kind >= bulk.*last ? 1 : 0;
    offers.push_back({bulk.*last, prices.activation(unit)});
  }
}

// A slice that leaves R behind raises a kind's share of the rest by less than 1 / R. Slices of at least
// `least` thus raise it by a harmonic sum over `least`, apart from the latest, which leaves one behind.
// Returns the price of that one of each kind.
Bill offer_even_bulk(const Counts& bulk, std::int64_t least, const Prices& prices,
                     std::vector<Offer>& offers) {
  const std::int64_t largest = bulk.largest();
  const auto harmonic = std::bit_width(static_cast<std::uint64_t>(largest / least));
  const double drift = static_cast<double>(harmonic) / static_cast<double>(least);
  Bill each, left_behind;
  for (const auto kind : kinds_of_count) {
    if (bulk.*kind == 0) continue;
    const Bill one = prices.activation(one_of_kind(kind));
    const double share = static_cast<double>(bulk.*kind) / static_cast<double>(largest) + drift;
    each.add(one.within(times_rounded_up(share, one.total())));
    if (bulk.*kind < largest) left_behind.add(one);
  }
  offers.push_back({largest, each});
  return left_behind;
}

// The least that a slice takes unless a rival ends its bulk in that frame, or 0 if it is unknown. Teardown
// that shares the allowance gets none while any bulk waits, so each rival does that only once.
std::int64_t least_slice(const Pool& pool) {
  if (pool.rivals.empty() || pool.world.streaming.teardown) return 0;
  const std::int64_t allowance = pool.rule.per_frame;
  const auto if_it_fits = [&](std::int64_t size) { return size < allowance ? size : 0; };
  std::int64_t pieces = 0, group = 0;
  for (const Steps& rival : pool.rivals) {
    pieces += std::max(if_it_fits(rival.disabled), if_it_fits(rival.bodies));
    group = std::max(group, rival.group);
  }
  return std::max<std::int64_t>(allowance - pieces - group, 0);
}

// A scene does one thing in a frame, so each unit that it takes is worth its best offer for that unit.
void add_best_of(std::vector<Offer>& own, std::vector<Offer>& offers) {
  std::ranges::stable_sort(own, [](const Offer& a, const Offer& b) { return b.each < a.each; });
  std::int64_t covered = 0;
  for (const Offer& offer : own) {
    if (offer.units > covered) offers.push_back({offer.units - covered, offer.each});
    covered = std::max(covered, offer.units);
  }
}

// With `least` 0, nothing is taken to be known about how even the slices are.
Bill fill_knapsack(const Pool& pool, std::int64_t least) {
  const Prices& prices = pool.prices;
  const std::int64_t allowance = pool.rule.per_frame;
  std::vector<Offer> offers;
  Bill bill, left_behind;
  std::int64_t group = 0;
  for (const Claim& claim : pool.claims) {
    std::vector<Offer> own;
    const Steps& steps = claim.steps;
    if (claim.falls) own.push_back({claim.objects, prices.teardown(1)});
    if (claim.rises) {
      group = std::max(group, steps.group);
      if (steps.disabled <= allowance) own.push_back({steps.disabled, prices.disabling(1)});
      if (steps.bodies <= allowance) own.push_back({steps.bodies, prices.activation({.bodies = 1})});
      if (least == 0 || claim.turns_round) {
        offer_uneven_bulk(steps.bulk, prices, own);
      } else {
        const Bill one = offer_even_bulk(steps.bulk, least, prices, own);
        bill.add(one);
        left_behind = std::max(left_behind, one);
      }
    }
    add_best_of(own, offers);
  }
  if (least > 0) bill.add(left_behind, std::ssize(pool.rivals) - 1);
  offers.push_back({group, prices.activation({.colliders = 1})});
  std::ranges::stable_sort(offers, [](const Offer& a, const Offer& b) { return b.each < a.each; });
  std::int64_t left = allowance;
  for (const Offer& offer : offers) {
    bill.add(offer.each, std::min(left, offer.units));
    left -= std::min(left, offer.units);
  }
  return bill;
}

// The dearest slice of a scene that has the whole allowance in every frame, if there are few enough to try.
std::optional<Bill> dearest_whole_slice(Counts rest, const Pool& pool) {
  constexpr std::int64_t most_slices = 10'000;
  if (rest.largest() / pool.rule.per_frame > most_slices) return std::nullopt;
  Bill dearest;
  for (Counts last; !rest.empty(); rest = rest - last) {
    const Counts slice = rest.slice(pool.rule.per_frame);
    if (slice != last) dearest = std::max(dearest, pool.prices.activation(slice));
    last = slice;
  }
  return dearest;
}

// Where one scene at a time comes up undisturbed, its slices are known exactly.
std::optional<Bill> spend_undisturbed(const Pool& pool) {
  const bool in_turn = pool.world.engine.one_at_a_time;
  Bill up;
  std::int64_t falling = 0;
  for (const Claim& claim : pool.claims) {
    if (claim.falls) falling = in_turn ? std::max(falling, claim.objects) : falling + claim.objects;
    if (!claim.rises) continue;
    if (!in_turn && (pool.rivals.size() != 1 || claim.turns_round)) return std::nullopt;
    const std::optional<Bill> slice = dearest_whole_slice(claim.steps.bulk, pool);
    if (!slice) return std::nullopt;
    up = std::max({up, *slice, dearest_piece(claim.steps, pool.prices)});
  }
  const Bill down = pool.prices.teardown(std::min(falling, pool.rule.per_frame));
  return pool.claims.size() == 1 ? std::max(up, down) : up + down;
}

}  // namespace

Bill spend_count(const Pool& pool) {
  Bill shared = fill_knapsack(pool, 0);
  if (const std::int64_t least = least_slice(pool)) shared = std::min(shared, fill_knapsack(pool, least));
  // A step too large for the allowance has a frame to itself.
  for (const Claim& claim : pool.claims) {
    if (claim.rises) shared = std::max(shared, dearest_piece(claim.steps, pool.prices));
  }
  return std::min(shared, spend_undisturbed(pool).value_or(shared));
}

}  // namespace levelsim::bound
