#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "levelsim/world.h"

namespace levelsim {

// What a message between two of core's managers says, in words, for a log. Nothing for any other bytes.
std::optional<std::string> message_text(std::string_view message, const World& world);

}  // namespace levelsim
