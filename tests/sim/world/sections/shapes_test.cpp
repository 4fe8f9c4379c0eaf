#include "tests/sim/world/worlds.h"

namespace levelsim {
namespace {

Shape shape_of(const std::string& text) {
  return world_with("volumes: {v: {scenes: [cave], " + text + "}}").world.volumes[VolumeId(0)].shape;
}

TEST(Shapes, EachHoldsWhatItShould) {
  struct Case {
    const char* text;
    Point inside, outside;
  };
  for (const Case& shape : std::initializer_list<Case>{
           {"box: {min: [0, 0], max: [4, 2]}", {3, 1, 500}, {5, 1}},
           {"box: {min: [-4, -1], max: [4, 1], rotation: 90}", {0, 3}, {3, 0}},
           {"box: {min: [-4, -1, -1], max: [4, 1, 1], rotation: [0, 90, 0]}", {0, 0, 3}, {3, 0, 0}},
           {"sphere: {centre: [1, 1, 0], radius: 2}", {1, 1, 1}, {1, 1, 3}},
           {"sphere: {center: [1, 1], radius: 2}", {1, 1, 500}, {3, 3}},
           {"convex: {points: [[0, 0], [4, 0], [0, 4]]}", {1, 1, 500}, {3, 3}},
           {"convex: {points: [[0, 0, 0], [4, 0, 0], [0, 4, 0], [0, 0, 4]]}", {1, 1, 1}, {1, 1, 3}},
           {"polygon: {points: [[0, 0], [4, 0], [1, 1], [0, 4]], bottom: 1, top: 2}",
            {0.5, 0.5, 1},
            {0.5, 0.5, 0}}}) {
    const Shape read = shape_of(shape.text);
    EXPECT_TRUE(contains(read, shape.inside)) << shape.text;
    EXPECT_FALSE(contains(read, shape.outside)) << shape.text;
  }
}

TEST(Shapes, MistakesAreRefused) {
  expect_refusals(shape_of,
                  {{"enabled: true", "one of these keys is needed: box, sphere"},
                   {"box: {}, sphere: {}", "sphere: this cannot be used together with 'box'"},
                   {"box: {min: [0, 0], max: [1, 1, 1]}", "same number of coordinates"},
                   {"box: {min: [0, 2], max: [1, 1]}", "inverted: along y"},
                   {"box: {min: [0, 0, 0], max: [1, 1, 0]}", "empty: along z"},
                   {"box: {min: [0], max: [1]}", "expected a point"},
                   {"box: {min: [0, 0], max: [1, 2e9]}", "to 1000000000"},
                   {"box: {min: [0, 0], max: [1, .inf]}", "not a number"},
                   {"box: {min: [0, 0], max: [1, 1], rotation: [5, 0, 0]}", "only about z"},
                   {"box: {min: [0, 0], max: [1, 1], rotation: [5, 0]}", "expected degrees"},
                   {"sphere: {centre: [0, 0], radius: 0}", "above 0"},
                   {"convex: {points: [[0, 0], [1, 1]]}", "3 to 64 points"},
                   {"convex: {points: [[0, 0], [1, 1], [2, 2]]}", "one line"},
                   {"convex: {points: [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}", "one plane"},
                   {"convex: {points: [[0, 0], [1, 0, 0], [0, 1]]}", "same number of coordinates"},
                   {"polygon: {points: [[0, 0], [1, 1], [2, 2]]}", "one line"},
                   {"polygon: {points: [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}", "are [x, y]"},
                   {"polygon: {points: [[0, 0], [1, 0], [0, 1]], bottom: 1, top: 1}", "above `bottom`"}});
}

}  // namespace
}  // namespace levelsim
