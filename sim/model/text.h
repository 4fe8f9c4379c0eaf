#pragma once

#include <span>
#include <string>
#include <string_view>

#include "levelsim/geometry.h"

namespace levelsim {

// For people: rounded, in the unit that suits, as "16.7 ms", "10.3 s", "12.5 min" or "99 MB".
std::string to_text(Duration duration);
std::string to_text(Time time);
std::string to_text(Bytes bytes);
std::string to_text(Point point);  // "(10, 20)", with z unless it is 0

// What to append to "unknown scene 'caev'": "; did you mean 'cave'?", else a list of the known names if
// they are few, else nothing.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

}  // namespace levelsim
