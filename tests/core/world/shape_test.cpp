#include "levelsim/shape.h"

#include <gtest/gtest.h>

#include <array>

namespace levelsim {
namespace {

TEST(Shape, ARotatedBoxTurnsAboutItsCentre) {
  const Shape plank = make_rotated_box(Box::flat(-10, -1, 10, 1), {0, 0, 45});
  EXPECT_TRUE(contains(plank, {7, 7, 99}));
  EXPECT_FALSE(contains(plank, {7.1, 7.1}));
  EXPECT_FALSE(contains(plank, {7, -7}));
  EXPECT_NEAR(bounds_of(plank).max.x, 11 / std::sqrt(2), 1e-12);
}

TEST(Shape, RightAnglesAreExact) {
  EXPECT_EQ(bounds_of(make_rotated_box({{-3, -2, -1}, {3, 2, 1}}, {0, -270, 0})),
            (Box{{-1, -2, -3}, {1, 2, 3}}));
}

TEST(Shape, ACircleHasNoHeightLimitButASphereHas) {
  EXPECT_TRUE(contains(make_circle({1, 1}, 5), {4, 5, 100}));
  EXPECT_TRUE(contains(make_sphere({1, 1}, 5), {4, 5, 0}));
  EXPECT_FALSE(contains(make_sphere({1, 1}, 5), {4, 5, 1}));
}

TEST(Shape, AHullIgnoresInnerPoints) {
  const std::array<Point, 5> points{{{0, 0, 0}, {9, 0, 0}, {1, 1, 1}, {0, 9, 0}, {0, 0, 9}}};
  const Convex hull = make_convex(points, false).value();
  EXPECT_EQ(hull.faces.size(), 4U);
  EXPECT_TRUE(contains(hull, {2.9, 2.9, 2.9}));
  EXPECT_FALSE(contains(hull, {3.1, 3.1, 3.1}));
}

TEST(Shape, PointsInAPlaneMakeOnlyAFlatHull) {
  const std::array<Point, 3> points{{{0, 0}, {9, 0}, {0, 9}}};
  EXPECT_FALSE(make_convex(points, false));
  EXPECT_TRUE(contains(make_convex(points, true).value(), {1, 1, -50}));
}

TEST(Shape, APolygonMayBeConcave) {
  const Shape ell = Polygon{{{0, 0}, {10, 0}, {10, 4}, {4, 4}, {4, 10}, {0, 10}}, 0, 3};
  EXPECT_TRUE(contains(ell, {2, 8, 1}));
  EXPECT_FALSE(contains(ell, {8, 8, 1}));
  EXPECT_FALSE(contains(ell, {2, 8, 3}));
}

}  // namespace
}  // namespace levelsim
