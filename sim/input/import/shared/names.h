#pragma once

#include <span>

#include "sim/input/import/import.h"
#include "sim/input/import/unique_names.h"

namespace levelsim {

// Names each scene after its source. Where two files have one name, both keep their folders, so that a new
// file never takes over the name of an old one.
void name_after_sources(std::vector<ImportedScene>& scenes);

std::string in_lower_case(std::string_view text);
// "Player", "PlayerStart", "hero" and the like.
bool names_a_player(std::string_view name);
// "a, b, c and 5 more".
std::string first_few(std::span<const std::string> names);

}  // namespace levelsim
