#pragma once

#include <bitset>

#include "sim/model/events.h"

namespace levelsim::check {

// The kinds of event that a source is known to tell of. That one has not come means nothing otherwise.
class Vocabulary {
 public:
  static Vocabulary of_a_run() {
    Vocabulary all;
    all.kinds_.set();
    return all;
  }

  void add(const Happening& what) { kinds_.set(what.index()); }
  void add(const Vocabulary& other) { kinds_ |= other.kinds_; }

  // Any of these.
  template <class... What>
  bool has() const {
    return (kinds_[index_of<What>] || ...);
  }

 private:
  template <class What>
  static constexpr std::size_t index_of = Happening(std::in_place_type<What>).index();

  std::bitset<std::variant_size_v<Happening>> kinds_;
};

}  // namespace levelsim::check
