#pragma once

#include <string>
#include <string_view>

namespace levelsim::unity {

// Unity saves a project's files in binary unless it is told otherwise, and terrains and lighting data always.

// Whether these are the first bytes of such a file of Unity 5 or later.
bool is_binary_asset(std::string_view head);
// The file as Unity would have saved it in text. Throws InputError, which names `path`.
std::string text_of_binary(std::string_view bytes, const std::string& path);

}  // namespace levelsim::unity
