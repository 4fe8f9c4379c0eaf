#pragma once

#include "../errors.h"
#include "sim/input/import/import.h"
#include "tests/support/scratch.h"

namespace levelsim {

// A level of 100 by 50 pixels, whose id is its name. Of two equal members, the later counts.
inline std::string ldtk_level(const std::string& name, int x, int y, const std::string& more = "") {
  return R"({"identifier": ")" + name + R"(", "iid": ")" + name + R"(", "worldX": )" + std::to_string(x) +
         R"(, "worldY": )" + std::to_string(y) + R"(, "pxWid": 100, "pxHei": 50, "layerInstances": [])" +
         (more.empty() ? "" : ", ") + more + "}";
}

inline std::string ldtk_levels(const std::string& layout, std::initializer_list<std::string> levels) {
  std::string list;
  for (const std::string& level : levels) list += (list.empty() ? "" : ",\n") + level;
  return R"("worldLayout": ")" + layout + R"(", "levels": [)" + list + "]";
}

inline std::string ldtk_project(const std::string& members) {
  return R"({"jsonVersion": "1.5.3", )" + members + "}";
}

inline ImportedWorld imported_from(const std::string& members, const Scratch& scratch = {}) {
  return import_project(scratch.write("game.ldtk", ldtk_project(members)), false);
}

}  // namespace levelsim
