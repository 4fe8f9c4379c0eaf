#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace levelsim {

// The bytes, or nothing if `text` holds anything but base64 and white space.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace levelsim
