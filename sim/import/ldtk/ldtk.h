#pragma once

#include <string>
#include <vector>

#include "sim/import/import.h"

namespace levelsim {

// What streaming needs of an LDtk project, as its files say it.
struct LdtkLevel {
  std::string name, source;
  std::string id;                          // unique in the project
  std::vector<std::string> neighbour_ids;  // without those at a corner
  double x = 0, y = 0, width = 0, height = 0;
  int depth = 0;
  std::int64_t entities = 0, tiles = 0, cells = 0;
  bool has_player = false;
  bool has_own_file = false;
  std::vector<std::string> images;      // relative to the project
  std::vector<std::string> linked_ids;  // of the levels that its entities refer to
};

struct LdtkWorld {
  enum class Layout : std::uint8_t { placed, row, column };

  std::string name;
  Layout layout = Layout::placed;
  std::vector<LdtkLevel> levels;
};

struct LdtkProject {
  std::string file_name, version;
  double grid = 16;  // pixels
  std::vector<LdtkWorld> worlds;
  std::vector<std::string> warnings;
};

// Throws InputError. A level that cannot be read is only a warning.
LdtkProject read_ldtk_project(const ProjectSource& source);

}  // namespace levelsim
