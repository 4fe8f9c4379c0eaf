#pragma once

#include <span>

#include <string>
#include <vector>

namespace levelsim {

// The names as a world file can take them: not empty, not endless, free of control characters and all
// different. A repeated one gets a number, as "Cave_2", and one that needs no change gets none.
std::vector<std::string> unique_names(std::vector<std::string> names);

// A name for the scene in each file. Where two files have one name, both keep their folders, so that a new
// file never takes over the name of an old one.
std::vector<std::string> names_after_files(std::span<const std::string> files);

std::string in_lower_case(std::string_view text);
// The words of a name such as "NextScene_2" or "HUDRoot", in lower case. A number is a word.
std::vector<std::string> words_of(std::string_view name);
// Whether `name` stands in `text` whole: "inn" in "warp inn.tmx 3 4", but not in "dinner" or "inn_2".
bool holds_name(std::string_view text, std::string_view name);
// "Player", "PlayerStart", "hero" and the like, but not "Lute Player" or "PlayerHouse".
bool names_a_player(std::string_view name);
// "MainMenu", "game_over" and the like.
bool names_a_screen(std::string_view name);
// Whether a property such as "nextScene" may hold a scene's bare name.
bool may_name_a_scene(std::string_view property);
// "a, b, c and 5 more".
std::string first_few(std::span<const std::string> names);

}  // namespace levelsim
