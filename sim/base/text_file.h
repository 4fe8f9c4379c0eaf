#pragma once

// Text is UTF-8, or UTF-16 with a byte-order mark. No encoding is guessed. Everything here throws InputError.

#include <cstddef>
#include <string>
#include <string_view>

#include "sim/base/input_error.h"
#include "sim/base/unicode.h"

namespace levelsim {

inline constexpr std::size_t max_text_file_size = 256'000'000;

// The file as valid UTF-8, with "\n" between lines and no byte-order mark.
std::string read_text_file(const std::string& path);
// The same for bytes that are already in memory. `name` is what errors call them.
std::string decode_text(std::string_view bytes, const std::string& name);

// As read_text_file, for the commands that have --encoding. `encoding` is that option's value: a name that
// iconv knows, or empty. A byte-order mark overrules it.
std::string read_encoded_file(const std::string& path, const std::string& encoding);
// Refuses a value of --encoding that iconv does not know.
void check_encoding(const std::string& encoding);

// Whether these are the first bytes of what Git LFS leaves in place of a file that has not been fetched.
bool is_lfs_pointer(std::string_view head);

// The line, from 1, that holds the byte at `offset`.
int line_at(std::string_view text, std::size_t offset);

}  // namespace levelsim
