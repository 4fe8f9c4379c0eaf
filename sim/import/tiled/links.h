#pragma once

#include "sim/import/scenes/scene_names.h"
#include "sim/import/tiled/map.h"

namespace levelsim::tiled {

// The files of the maps that a custom property names. Tiled has no doors of its own, so games make them this
// way. `holder` is the file that has the property, from which its paths lead.
std::vector<std::string> maps_named_in(const PropertyHolder::Text& text, const std::string& holder,
                                       const SceneNames& maps);

}  // namespace levelsim::tiled
