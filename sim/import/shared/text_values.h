#pragma once

// Numbers and bytes, as engines write them in their text files.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelsim {

// The finite numbers in text such as "{x: 1, y: -2.5e3}" or "(1, 2)", in order. A word's digits are no
// number.
std::vector<double> numbers_in(std::string_view text);

// The bytes, or nothing if `text` holds anything but base64 and white space.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace levelsim
