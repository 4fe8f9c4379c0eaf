#pragma once

#include <filesystem>
#include <string>

namespace levelsim {

// How the file at `writer`, which need not exist yet, names `target`. It is never taken for a preset's name.
inline std::string path_as_seen_from(const std::string& writer, const std::string& target) {
  namespace fs = std::filesystem;
  const auto real_folder = [](const fs::path& file) {
    return fs::weakly_canonical(fs::absolute(file).parent_path());
  };
  const std::string path = (real_folder(target) / fs::path(target).filename())
                               .lexically_relative(real_folder(writer))
                               .generic_string();
  return path.find_first_of("./") == std::string::npos ? "./" + path : path;
}

}  // namespace levelsim
