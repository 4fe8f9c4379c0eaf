#include <algorithm>

#include "sim/search/shrink/attempts.h"

namespace levelsim {
namespace {

constexpr std::uint64_t max_loop_length = 64;

// Zero past the end, because an improvement may have shortened the tape.
std::uint64_t value_at(const Attempts& attempts, const std::string& stream, std::size_t place) {
  const std::vector<Draw>& draws = attempts.tape(stream).draws;
  return place < draws.size() ? draws[place].value : 0;
}

bool offer_value(Attempts& attempts, const std::string& stream, std::size_t place, std::uint64_t value) {
  return value < value_at(attempts, stream, place) &&
         attempts.offer(stream, [&](std::vector<Draw>& draws) { draws[place].value = value; });
}

// Zeroes all of `places`, or else as much as it can of each half.
void zero_places(Attempts& attempts, const std::string& stream, std::span<const std::size_t> places) {
  if (places.empty() || !attempts.may_continue()) return;
  const bool zeroed = attempts.offer(stream, [&](std::vector<Draw>& draws) {
    for (const std::size_t place : places) {
      if (place < draws.size()) draws[place].value = 0;
    }
  });
  if (zeroed || places.size() == 1) return;
  zero_places(attempts, stream, places.subspan(places.size() / 2));
  zero_places(attempts, stream, places.first(places.size() / 2));
}

// An answer may be the length of a loop. One less then drops the last round, which may be the one that
// matters, so this drops each other round in its place.
bool shorten_loop(Attempts& attempts, const std::string& stream, std::size_t place) {
  const std::uint64_t value = value_at(attempts, stream, place);
  if (value == 0) return false;
  if (offer_value(attempts, stream, place, value - 1)) return true;
  const std::size_t size = attempts.tape(stream).draws.size(), shorter = attempts.latest_size(stream);
  if (shorter >= size || attempts.tape(stream).draws[place].count == 2) return false;
  const std::size_t round = size - shorter;
  for (std::size_t from = place + 1; from + round <= size; ++from) {
    const auto edit = [&](std::vector<Draw>& draws) {
      --draws[place].value;
      erase_draws(draws, from, from + round);
    };
    if (attempts.offer(stream, edit)) return true;
  }
  return false;
}

void lower_value(Attempts& attempts, const std::string& stream, std::size_t place) {
  // Small answers name things, in no useful order, so each is tried. Large ones are amounts.
  constexpr std::uint64_t small = 4;
  for (std::uint64_t value = 0; value < small; ++value) {
    if (offer_value(attempts, stream, place, value)) return;
  }
  // The last few percent of an amount make a story no plainer.
  constexpr std::uint64_t precision = 32;
  std::uint64_t low = small, high = value_at(attempts, stream, place);
  while (low + high / precision < high && attempts.may_continue()) {
    const std::uint64_t middle = low + (high - low) / 2;
    if (offer_value(attempts, stream, place, middle)) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
}

}  // namespace

void zero_draws(Attempts& attempts, const std::string& stream) {
  const Tape& tape = attempts.tape(stream);
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < tape.draws.size(); ++i) {
    if (tape.draws[i].value != 0) places.push_back(i);
  }
  zero_places(attempts, stream, places);
}

void lower_values(Attempts& attempts, const std::string& stream) {
  const bool loops = has_inner_loop(attempts.tape(stream));
  for (std::size_t place = 0; place < attempts.tape(stream).live_size() && attempts.may_continue(); ++place) {
    if ((place == 0 || loops) && value_at(attempts, stream, place) < max_loop_length) {
      while (shorten_loop(attempts, stream, place)) continue;
    }
    lower_value(attempts, stream, place);
  }
}

void swap_values(Attempts& attempts, const std::string& stream) {
  constexpr std::size_t reach = 16;
  for (std::size_t i = 0; i < attempts.tape(stream).live_size() && attempts.may_continue(); ++i) {
    for (std::size_t j = i + 1; j < std::min(i + reach, attempts.tape(stream).draws.size()); ++j) {
      const Draw first = attempts.tape(stream).draws[i], second = attempts.tape(stream).draws[j];
      if (first.label != second.label || first.count != second.count || first.value <= second.value) continue;
      attempts.offer(stream, [&](std::vector<Draw>& draws) { std::swap(draws[i].value, draws[j].value); });
    }
  }
}

void move_stream(Attempts& attempts, const std::string& stream) {
  for (const std::string& earlier : attempts.streams()) {
    const Tape &from = attempts.tape(stream), &to = attempts.tape(earlier);
    if (earlier >= stream || from.live_size() <= to.live_size()) continue;
    if (to.draws.empty() || from.draws.front().label != to.draws.front().label) continue;
    Tapes candidate = attempts.tapes();
    draws_of(candidate, stream).swap(draws_of(candidate, earlier));
    if (attempts.offer(candidate)) return;
  }
}

}  // namespace levelsim
