#pragma once

#include <numeric>
#include <vector>

namespace levelsim {

// Sets of the numbers below a count, as a union-find.
class ConnectedSets {
 public:
  explicit ConnectedSets(std::size_t count) : leader_(count) { std::iota(leader_.begin(), leader_.end(), 0); }

  // False if they were connected already.
  bool merge(std::size_t a, std::size_t b) {
    const std::size_t first = leader_of(a), second = leader_of(b);
    leader_[second] = first;
    return first != second;
  }

  // The same for all the members of a set.
  std::size_t leader_of(std::size_t member) {
    while (leader_[member] != member) member = leader_[member] = leader_[leader_[member]];
    return member;
  }

 private:
  std::vector<std::size_t> leader_;
};

}  // namespace levelsim
