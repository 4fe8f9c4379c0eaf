#pragma once

#include <string>
#include <string_view>

namespace levelsim {

// How the file at `writer`, which need not exist yet, names `target`: a relative path with "/" that holds
// through linked folders.
std::string path_relative_to_file(const std::string& writer, const std::string& target);

// The same, but a bare word gets "./" before it, so that it is never taken for a preset's name.
std::string path_as_seen_from(const std::string& writer, const std::string& target);

// Writes all of `bytes`, through signals and short writes. Returns 0, or the errno that stopped it.
int write_fully(int descriptor, std::string_view bytes);

}  // namespace levelsim
