#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace levelsim {

// How the file at `writer`, which need not exist yet, names `target`: a relative path with "/" that holds
// through linked folders.
std::string path_relative_to_file(const std::string& writer, const std::string& target);

// The same, but a bare word gets "./" before it, so that it is never taken for a preset's name.
std::string path_as_seen_from(const std::string& writer, const std::string& target);

// A file as it is, or its first `most` bytes. Throws InputError.
std::string read_file_bytes(const std::string& path, std::size_t most = SIZE_MAX);
// Makes the folders above it, and a new file, since an old one may be a hard link. Throws InputError.
void write_file_bytes(const std::string& path, std::string_view bytes);

// Writes all of `bytes`, through signals and short writes. Returns 0, or the errno that stopped it.
int write_fully(int descriptor, std::string_view bytes);

}  // namespace levelsim
