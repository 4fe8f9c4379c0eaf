#include <algorithm>
#include <bit>

#include "sim/search/shrink/attempts.h"

namespace levelsim {
namespace {

enum class Unit : std::uint8_t { draw, step };

Unit natural_unit(const Tape& tape) { return tape.has_steps() ? Unit::step : Unit::draw; }

// Where each unit of the tape starts, and then its size.
std::vector<std::size_t> unit_starts(const Tape& tape, Unit unit) {
  std::vector<std::size_t> starts;
  for (std::size_t i = 0; i < tape.draws.size(); ++i) {
    if (unit == Unit::draw || tape.draws[i].starts_step) starts.push_back(i);
  }
  starts.push_back(tape.draws.size());
  return starts;
}

std::size_t live_units(const Tape& tape, Unit unit) {
  const std::vector<std::size_t> starts = unit_starts(tape, unit);
  return static_cast<std::size_t>(std::ranges::lower_bound(starts, tape.live_size()) - starts.begin());
}

// Removes from every stream the units that began during these draws. A fault that struck later then still
// meets the same opportunity, and other players keep their timing.
bool delete_period(Attempts& attempts, const std::string& stream, std::size_t from, std::size_t to) {
  const std::vector<Draw>& draws = attempts.tape(stream).draws;
  if (to >= draws.size() || !attempts.may_continue()) return false;
  const std::size_t begin = draws[from].order, end = draws[to].order;
  Tapes candidate = attempts.tapes();
  for (Tape& tape : candidate.streams) {
    const std::vector<std::size_t> starts = unit_starts(tape, natural_unit(tape));
    const auto first_from = [&](std::size_t order) {
      return *std::partition_point(starts.begin(), starts.end() - 1,
                                   [&](std::size_t start) { return tape.draws[start].order < order; });
    };
    erase_draws(tape.draws, first_from(begin), first_from(end));
  }
  return attempts.offer(candidate);
}

bool delete_block(Attempts& attempts, const std::string& stream, std::size_t from, std::size_t to) {
  return attempts.offer(stream, [&](std::vector<Draw>& draws) { erase_draws(draws, from, to); }) ||
         delete_period(attempts, stream, from, to);
}

// Deletes a block and adds those of its answers that have the label of the draw at `heir` to that draw.
// What it has no room for goes to earlier ones.
bool delete_into(Attempts& attempts, const std::string& stream, std::size_t from, std::size_t to,
                 std::size_t heir) {
  return attempts.offer(stream, [&](std::vector<Draw>& draws) {
    const LabelId label = draws[heir].label;
    std::uint64_t left = 0;
    for (std::size_t i = from; i < to; ++i) left += draws[i].label == label ? draws[i].value : 0;
    for (std::size_t i = heir + 1; i-- > 0;) {
      if (draws[i].label != label || (i >= from && i < to)) continue;
      const std::uint64_t share = std::min(left, draws[i].count - 1 - draws[i].value);
      draws[i].value += share;
      left -= share;
    }
    erase_draws(draws, from, to);
  });
}

// Later steps may depend on when they happen, so the deleted steps leave their wait with a neighbour.
// Any answer from a wide range may be that wait.
bool delete_keeping_time(Attempts& attempts, const std::string& stream,
                         const std::vector<std::size_t>& starts, std::size_t first, std::size_t last) {
  constexpr std::uint64_t wide_range = 16;
  const std::size_t from = starts[first], to = starts[last];
  const std::size_t before = starts[first > 0 ? first - 1 : 0];
  const std::size_t after = starts[std::min(last + 1, starts.size() - 1)];
  for (std::size_t heir = before; heir < after; ++heir) {
    const bool is_wide = attempts.tape(stream).draws[heir].count > wide_range;
    if (is_wide && (heir < from || heir >= to) && delete_into(attempts, stream, from, to, heir)) return true;
  }
  return false;
}

// From the end backwards, so that a deletion leaves the places still to try as they were.
void delete_blocks_of(Attempts& attempts, const std::string& stream, Unit unit, std::size_t size,
                      std::size_t stride) {
  std::size_t last = live_units(attempts.tape(stream), unit);
  while (attempts.may_continue()) {
    const std::vector<std::size_t> starts = unit_starts(attempts.tape(stream), unit);
    last = std::min(last, starts.size() - 1);
    if (last < size) return;
    const std::size_t first = last - size;
    const bool deleted = delete_block(attempts, stream, starts[first], starts[last]) ||
                         (unit == Unit::step && delete_keeping_time(attempts, stream, starts, first, last));
    last -= deleted ? size : stride;
  }
}

// Long blocks are tried side by side, and short ones at every place.
void delete_blocks(Attempts& attempts, const std::string& stream, Unit unit, std::size_t longest_short) {
  for (std::size_t size = std::bit_floor(live_units(attempts.tape(stream), unit)); size > longest_short;
       size /= 2) {
    delete_blocks_of(attempts, stream, unit, size, size);
  }
  for (std::size_t size = 1; size <= longest_short; ++size) delete_blocks_of(attempts, stream, unit, size, 1);
}

}  // namespace

void erase_draws(std::vector<Draw>& draws, std::size_t from, std::size_t to) {
  const auto at = [&](std::size_t index) {
    return draws.begin() + static_cast<std::ptrdiff_t>(std::min(index, draws.size()));
  };
  if (to < draws.size() && draws[from].starts_step) draws[to].starts_step = true;
  draws.erase(at(from), at(to));
}

bool has_inner_loop(const Tape& tape) {
  std::set<LabelId> in_step;
  for (const Draw& draw : tape.draws) {
    if (draw.starts_step) in_step.clear();
    if (!in_step.insert(draw.label).second) return true;
  }
  return false;
}

void empty_stream(Attempts& attempts, const std::string& stream) {
  if (attempts.tape(stream).live_size() == 0) return;
  attempts.offer(stream, [](std::vector<Draw>& draws) { draws.clear(); });
}

// Bisects for the fewest answers other than zero that still fail, and leaves the last eighth to other passes.
void cut_all_tails(Attempts& attempts) {
  constexpr std::size_t precision = 8;
  for (std::size_t low = 0, high = SIZE_MAX; attempts.may_continue();) {
    std::vector<std::size_t> orders;
    for (const Tape& tape : attempts.tapes().streams) {
      for (const Draw& draw : tape.draws) {
        if (draw.value != 0) orders.push_back(draw.order);
      }
    }
    std::ranges::sort(orders);
    high = std::min(high, orders.size());
    if (low + high / precision >= high) return;
    const std::size_t middle = low + (high - low) / 2;
    Tapes candidate = attempts.tapes();
    keep_prefix(candidate, orders[middle]);
    if (attempts.offer(candidate)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
}

// Bisects for the fewest units that still fail.
void cut_tail(Attempts& attempts, const std::string& stream) {
  const Unit unit = natural_unit(attempts.tape(stream));
  std::size_t low = 0, high = live_units(attempts.tape(stream), unit);
  while (low < high && attempts.may_continue()) {
    const std::size_t middle = low + (high - low) / 2;
    const std::size_t cut = unit_starts(attempts.tape(stream), unit)[middle];
    if (attempts.offer(stream, [cut](std::vector<Draw>& draws) { draws.resize(cut); })) {
      high = std::min(middle, live_units(attempts.tape(stream), unit));
    } else {
      low = middle + 1;
    }
  }
}

void delete_steps(Attempts& attempts, const std::string& stream) {
  if (attempts.tape(stream).has_steps()) delete_blocks(attempts, stream, Unit::step, 3);
}

void delete_draws(Attempts& attempts, const std::string& stream) {
  if (has_inner_loop(attempts.tape(stream))) delete_blocks(attempts, stream, Unit::draw, 8);
}

}  // namespace levelsim
