#pragma once

#include <cstdint>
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

std::string grouped(std::int64_t number);                          // "12,000"
std::string counted(std::int64_t number, std::string_view thing);  // "1 run", "12,000 runs"
// "1.50" becomes "1.5" and "2.00" becomes "2". A number without a point stays as it is.
std::string without_trailing_zeros(std::string number);

// Only ASCII letters have a case here.
bool equal_ignoring_case(std::string_view a, std::string_view b);

// What to append to "unknown scene 'caev'": "; did you mean 'cave'?", else a list of the known names if
// they are few, else nothing.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

}  // namespace levelsim
