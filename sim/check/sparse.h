#pragma once

#include <span>
#include <vector>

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
  Sparse(const Sparse&) = delete;
  Sparse& operator=(const Sparse&) = delete;

  Value& touch(Key key) {
    Value* value = find(key);
    return value != nullptr ? *value : add(key);
  }
  const Value& operator[](Key key) const {
    const Value* value = find(key);
    return value != nullptr ? *value : untouched_;
  }

  void clear() {
    for (const Entry& entry : entries_) values_[position(entry.key)] = nullptr;
    entries_.clear();
  }

  bool empty() const { return entries_.empty(); }
  auto begin() { return entries_.begin(); }
  auto end() { return entries_.end(); }
  auto begin() const { return entries_.begin(); }
  auto end() const { return entries_.end(); }

 private:
  // "None" wraps round to the first position.
  static std::uint32_t position(Key key) { return key.index() + 1; }
  Value* find(Key key) const { return position(key) < reach_ ? values_[position(key)] : nullptr; }

  Value& add(Key key) {
    if (position(key) >= reach_) values_.resize(reach_ = position(key) + 1);
    const bool moves = entries_.size() == entries_.capacity();
    entries_.push_back({key, Value()});
    for (Entry& entry : std::span(entries_).last(moves ? entries_.size() : 1))
      values_[position(entry.key)] = &entry.value;
    return entries_.back().value;
  }

  std::vector<Value*> values_;  // by position, into the entries
  std::uint32_t reach_ = 0;     // the size of `values_`, which is quicker to read from here
  std::vector<Entry> entries_;
  Value untouched_;
};

}  // namespace levelsim::check
