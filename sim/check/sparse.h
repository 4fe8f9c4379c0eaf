#pragma once

#include <vector>

#include "levelsim/hot.h"
#include "levelsim/ids.h"

namespace levelsim::check {

// A value for every id, stored only once it is touched, so that a run pays for the part of the world that
// it visits. Iteration is in order of first touch. Touching a new id invalidates references.
template <class Key, class Value>
class Sparse {
 public:
  struct Entry {
    Key key;
    Value value;
  };

  Sparse() : untouched_() {}

  Value& touch(Key key) { return has(key) ? entries_[slots_[position(key)] - 1].value : add(key); }
  const Value& operator[](Key key) const {
    return has(key) ? entries_[slots_[position(key)] - 1].value : untouched_;
  }

  void clear() {
    for (const Entry& entry : entries_) slots_[position(entry.key)] = 0;
    entries_.clear();
  }

  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  // "None" wraps round to the first position.
  static std::uint32_t position(Key key) { return key.index() + 1; }
  bool has(Key key) const { return position(key) < slots_.size() && slots_[position(key)] != 0; }

  LEVELSIM_RARE Value& add(Key key) {
    const std::size_t at = position(key);
    if (at >= slots_.size()) slots_.resize(at + 1);
    entries_.push_back({key, Value()});
    slots_[at] = static_cast<std::uint32_t>(entries_.size());
    return entries_.back().value;
  }

  std::vector<std::uint32_t> slots_;  // one more than the index of the entry; 0 for none
  std::vector<Entry> entries_;
  Value untouched_;
};

}  // namespace levelsim::check
