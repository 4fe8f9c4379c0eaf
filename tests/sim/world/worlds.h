#pragma once

#include "sim/world/world_file.h"
#include "tests/support/input_errors.h"

namespace levelsim {

// Six lines, so that what a test adds starts on line 7, where more scenes may follow.
inline constexpr std::string_view small_world = R"(format: 1
start: hall
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, size: 1MB, objects: 100}
  cave: {bounds: {min: [100, 0], max: [200, 20]}}
  art: {}
)";
inline constexpr SceneId hall{0}, cave{1}, art{2};

inline WorldFile world_with(const std::string& more) {
  return parse_world(std::string(small_world) + more, "w.yaml");
}

inline WorldFile world_set(const std::string& more, const std::vector<std::string>& sets) {
  return parse_world(std::string(small_world) + more, "w.yaml", {.sets = sets});
}

}  // namespace levelsim
