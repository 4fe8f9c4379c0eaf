#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace levelsim {

// A file that `init` writes, built into the program.
struct StarterFile {
  enum class Role : std::uint8_t { example, editor };

  Role role;
  std::string_view path;  // within the user's folder
  std::string_view text;
};

std::span<const StarterFile> starter_files();

}  // namespace levelsim
