#pragma once

#include "sim/input/document.h"

namespace levelsim {

inline constexpr std::size_t max_json_depth = 32, max_json_values = 8'000'000;

// JSON as nodes, which know their lines. A number keeps its digits. Throws InputError.
Node parse_json_document(std::string_view text, const std::string& name);

}  // namespace levelsim
