#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sim/model/input_error.h"

namespace levelsim {

inline constexpr std::size_t max_text_file_size = 256'000'000;

// The file as valid UTF-8, with "\n" between lines and no byte-order mark. It may be saved as UTF-8 or
// UTF-16, with any line ending. Throws InputError.
std::string read_text_file(const std::string& path);

// The same for bytes that are already in memory. `name` is what errors call them.
std::string decode_text(std::string_view bytes, const std::string& name);

// As read_text_file, but bytes that are not UTF-8 are taken for Windows-1252, in which Excel saves tables.
std::string read_table_file(const std::string& path);

// Whether these are the first bytes of what Git LFS leaves in place of a file that has not been fetched.
bool is_lfs_pointer(std::string_view head);

// The bytes in the control character that `text` starts with, or 0 if it starts with none.
std::size_t control_length(std::string_view text);

// The line, from 1, that holds the byte at `offset`.
int line_at(std::string_view text, std::size_t offset);

}  // namespace levelsim
