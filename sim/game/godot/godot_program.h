#pragma once

#include <string>

namespace levelsim::game::godot {

struct GodotProgram {
  std::string path, version;
};

// The one that is named, or else GODOT's, or else one on the path. Throws InputError if it is missing or too
// old.
GodotProgram find_godot(const std::string& named);

}  // namespace levelsim::game::godot
