#pragma once

#include <string>
#include <string_view>

namespace levelsim {

// A YAML scalar on one line, quoted only if it must be. Bytes that are not UTF-8 come back as `printable`
// spells them, and everything else as it is.
std::string yaml_scalar(std::string_view text);

}  // namespace levelsim
