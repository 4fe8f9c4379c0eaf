#pragma once

#include <string_view>
#include <vector>

namespace levelsim {

// The finite numbers in text such as "{x: 1, y: -2.5e3}" or "(1, 2)", in order. A word's digits are no
// number.
std::vector<double> numbers_in(std::string_view text);

}  // namespace levelsim
