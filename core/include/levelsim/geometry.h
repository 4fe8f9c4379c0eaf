#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "levelsim/ids.h"
#include "levelsim/units.h"

namespace levelsim {

// Geometry uses only + - * / and the square root, which IEEE 754 rounds the same way everywhere.

inline constexpr double infinity = std::numeric_limits<double>::infinity();

// The nearest whole number, and the greater at a tie. Most builds would call the library for std::floor.
constexpr std::int64_t rounded(double value) {
  const double raised = value + 0.5;
  const auto whole = static_cast<std::int64_t>(raised);
  return static_cast<double>(whole) > raised ? whole - 1 : whole;
}

// World units, z up.
struct Point {
  double x = 0, y = 0, z = 0;

  constexpr bool operator==(const Point&) const = default;
  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y, z + other.z}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y, z - other.z}; }
  constexpr Point operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
  constexpr double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  constexpr double& operator[](int axis) { return axis == 0 ? x : axis == 1 ? y : z; }
};

constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline double length(Point vector) { return std::sqrt(dot(vector, vector)); }

// A box holds its minimum but not its maximum. A box from a 2D world is flat: its z has no end either way.
struct Box {
  Point min, max;

  static constexpr Box flat(double x0, double y0, double x1, double y1) {
    return {{x0, y0, -infinity}, {x1, y1, infinity}};
  }

  constexpr bool operator==(const Box&) const = default;
  constexpr bool is_flat() const { return min.z == -infinity; }
  constexpr bool contains(Point p) const {
    return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y && p.z >= min.z && p.z < max.z;
  }
  constexpr Point centre() const {
    return {(min.x + max.x) / 2, (min.y + max.y) / 2, is_flat() ? 0 : (min.z + max.z) / 2};
  }
  constexpr Point nearest_to(Point p) const {
    return {std::clamp(p.x, min.x, max.x), std::clamp(p.y, min.y, max.y), std::clamp(p.z, min.z, max.z)};
  }
  constexpr Box moved(Point offset) const { return {min + offset, max + offset}; }
  constexpr Box grown(double margin) const {
    return {min - Point{margin, margin, margin}, max + Point{margin, margin, margin}};
  }
  constexpr Box joined(const Box& other) const {
    return {{std::min(min.x, other.min.x), std::min(min.y, other.min.y), std::min(min.z, other.min.z)},
            {std::max(max.x, other.max.x), std::max(max.y, other.max.y), std::max(max.z, other.max.z)}};
  }
};

// Spaces share coordinates but nothing in one touches anything in another.
struct Place {
  SpaceId space;
  Point point;

  constexpr bool operator==(const Place&) const = default;
};

// A straight move at a steady speed, after which the mover stands at `to`.
struct Leg {
  Point from, to;
  Time start, end;

  static constexpr Leg standing(Point point, Time since) { return {point, point, since, since}; }

  constexpr bool operator==(const Leg&) const = default;
  constexpr Leg moved(Point offset) const { return {from + offset, to + offset, start, end}; }
  constexpr Point at(Time time) const {
    if (time >= end) return to;
    if (time <= start) return from;
    const double part =
        static_cast<double>((time - start).count()) / static_cast<double>((end - start).count());
    return from + (to - from) * part;
  }
};

}  // namespace levelsim
