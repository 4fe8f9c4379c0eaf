#pragma once

#include "sim/input/world/directory.h"

namespace levelsim {

// The parts of a world, in the order in which they must be read. All throw InputError.

// Assets, spaces and scenes.
void read_scenes(const Fields& root, Directory& names, World& world);
// Moves each level's scenes into its space.
void read_levels(const Fields& root, const Directory& names, World& world);
// Neighbours and portals.
void read_connections(const Fields& root, const Directory& names, World& world);
// Volumes and switchers.
void read_triggers(const Fields& root, const Directory& names, World& world);
void read_objects(const Fields& root, const Directory& names, World& world);
void read_start(const Fields& root, const Directory& names, World& world);

}  // namespace levelsim
