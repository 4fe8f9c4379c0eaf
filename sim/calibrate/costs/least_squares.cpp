#include "sim/calibrate/costs/least_squares.h"

#include <algorithm>
#include <cmath>

namespace levelsim::logs {
namespace {

// Keeps the equations solvable where two columns are alike.
constexpr double ridge = 1e-10;

}  // namespace

void LeastSquares::add(std::span<const double> factors, double target, double weight) {
  const auto value = [&](std::size_t column) { return column == size_ ? target : factors[column]; };
  for (std::size_t row = 0; row <= size_; ++row) {
    if (value(row) == 0) continue;
    for (std::size_t column = 0; column <= size_; ++column)
      sum(row, column) += weight * value(row) * value(column);
  }
}

LeastSquares LeastSquares::tied(double ratio) const {
  const std::size_t half = size_ / 2;
  LeastSquares problem(half);
  const auto place = [&](std::size_t i) { return i < half ? i : i - half; };
  const auto factor = [&](std::size_t i) { return i < half || i == size_ ? 1 : ratio; };
  for (std::size_t row = 0; row <= size_; ++row) {
    for (std::size_t column = 0; column <= size_; ++column) {
      problem.sum(place(row), place(column)) += factor(row) * factor(column) * sum(row, column);
    }
  }
  return problem;
}

// The matrix is positive definite, so elimination needs no pivoting.
std::vector<double> LeastSquares::solve_for(const std::vector<std::size_t>& free,
                                            const std::vector<double>& right) const {
  const std::size_t count = free.size();
  std::vector<std::vector<double>> rows(count);
  for (std::size_t i = 0; i < count; ++i) {
    for (const std::size_t column : free) rows[i].push_back(sum(free[i], column));
    rows[i].push_back(right[free[i]]);
    rows[i][i] *= 1 + ridge;
  }
  for (std::size_t pivot = 0; pivot < count; ++pivot) {
    for (std::size_t i = 0; i < count; ++i) {
      const double factor = i == pivot ? 0 : rows[i][pivot] / rows[pivot][pivot];
      for (std::size_t column = pivot; column <= count; ++column)
        rows[i][column] -= factor * rows[pivot][column];
    }
  }
  std::vector<double> unknowns(size_);
  for (std::size_t i = 0; i < count; ++i) unknowns[free[i]] = rows[i][count] / rows[i][i];
  return unknowns;
}

LeastSquares::Solution LeastSquares::solve() const {
  std::vector<double> right(size_), unknowns(size_);
  for (std::size_t i = 0; i < size_; ++i) right[i] = sum(i, size_);
  const auto slope = [&](std::size_t i) {
    double left = right[i];
    for (std::size_t j = 0; j < size_; ++j) left -= sum(i, j) * unknowns[j];
    return left;
  };
  std::vector<std::size_t> free;
  // Rounding can make the method go round in circles, by which time it is as good as done.
  for (std::size_t round = 0; round < 4 * size_; ++round) {
    std::pair steepest(1e-9 * std::sqrt(sum(size_, size_)), size_);
    for (std::size_t i = 0; i < size_; ++i) {
      if (mentions(i) && unknowns[i] == 0)
        steepest = std::max(steepest, {slope(i) / std::sqrt(sum(i, i)), i});
    }
    if (steepest.second == size_) break;
    free.push_back(steepest.second);
    // Goes towards the free solution until an unknown reaches zero, and then fixes that one there.
    for (bool is_blocked = true; is_blocked;) {
      const std::vector<double> goal = solve_for(free, right);
      std::pair block(1.0, size_);
      for (const std::size_t i : free) {
        if (goal[i] < 0) block = std::min(block, {unknowns[i] / (unknowns[i] - goal[i]), i});
      }
      for (const std::size_t i : free) {
        unknowns[i] =
            i == block.second ? 0 : std::max(unknowns[i] + block.first * (goal[i] - unknowns[i]), 0.0);
      }
      std::erase_if(free, [&](std::size_t i) { return unknowns[i] == 0; });
      is_blocked = block.second != size_;
    }
  }
  double residual = sum(size_, size_);
  for (std::size_t i = 0; i < size_; ++i) residual -= unknowns[i] * (right[i] + slope(i));
  return {unknowns, std::max(residual, 0.0)};
}

bool LeastSquares::determines(std::size_t unknown) const {
  constexpr double most_inflation = 1e5;  // of its variance, by the other columns
  std::vector<std::size_t> all;
  for (std::size_t i = 0; i < size_; ++i) {
    if (mentions(i)) all.push_back(i);
  }
  std::vector<double> unit(size_);
  unit[unknown] = 1;
  return mentions(unknown) && solve_for(all, unit)[unknown] * sum(unknown, unknown) < most_inflation;
}

}  // namespace levelsim::logs
