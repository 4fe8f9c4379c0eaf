#pragma once

#include <span>
#include <vector>

namespace levelsim::logs {

// A small linear least-squares problem, kept as its normal equations.
class LeastSquares {
 public:
  struct Solution {
    std::vector<double> unknowns;
    double residual = 0;  // the weighted sum of squares
  };

  explicit LeastSquares(std::size_t unknowns) : size_(unknowns), sums_((unknowns + 1) * (unknowns + 1)) {}

  // Says that the unknowns times `factors` should add up to `target`.
  void add(std::span<const double> factors, double target, double weight);
  // The problem of half the size in which unknown i + n is `ratio` times unknown i.
  LeastSquares tied(double ratio) const;

  // With no unknown below zero, by the active-set method of Lawson and Hanson.
  Solution solve() const;
  bool mentions(std::size_t unknown) const { return sum(unknown, unknown) > 0; }
  // False if other unknowns could stand in for it.
  bool determines(std::size_t unknown) const;

 private:
  // Of products of two columns. The last column is the target.
  double sum(std::size_t row, std::size_t column) const { return sums_[row * (size_ + 1) + column]; }
  double& sum(std::size_t row, std::size_t column) { return sums_[row * (size_ + 1) + column]; }
  // Solves for the unknowns in `free` with the others at zero, and `right` in place of the target's sums.
  std::vector<double> solve_for(const std::vector<std::size_t>& free, const std::vector<double>& right) const;

  std::size_t size_;
  std::vector<double> sums_;
};

}  // namespace levelsim::logs
