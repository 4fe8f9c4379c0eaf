#pragma once

#include <utility>
#include <vector>

namespace levelsim {

// For vectors of a handful of values, on which the standard algorithms spend more in starting than in
// working.

// Asks once about each value, in order.
template <class Value, class Predicate>
void drop_if(std::vector<Value>& values, Predicate is_dropped) {
  auto kept = values.begin();
  for (const Value value : values) {
    *kept = value;
    kept += is_dropped(value) ? 0 : 1;
  }
  values.erase(kept, values.end());
}

// The value must not be there yet.
template <class Value>
void add_sorted(std::vector<Value>& values, Value value) {
  values.push_back(value);
  auto place = values.end() - 1;
  for (; place != values.begin() && value < place[-1]; --place) *place = place[-1];
  *place = value;
}

// The value must be there.
template <class Value>
void remove_sorted(std::vector<Value>& values, Value value) {
  auto place = values.end() - 1;
  for (Value displaced = *place; displaced != value;) std::swap(displaced, *--place);
  values.pop_back();
}

}  // namespace levelsim
