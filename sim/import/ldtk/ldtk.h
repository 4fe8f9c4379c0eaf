#pragma once

#include <string>
#include <vector>

#include "sim/import/import.h"

namespace levelsim {

// A field that may name another level: by its id, or in its text.
struct LdtkLink {
  std::string level_id, text;
  std::string holder;        // the entity's name
  std::optional<Box> place;  // of that entity, within its level
};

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
  std::vector<std::string> images;  // relative to the project
  std::vector<LdtkLink> links;
};

struct LdtkWorld {
  std::string name;
  bool is_linear = false;  // its levels have an order, and no positions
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
