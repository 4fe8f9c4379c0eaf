#include "sim/base/paths.h"

#include <filesystem>

namespace levelsim {
namespace {

std::filesystem::path real_folder_of(const std::filesystem::path& file) {
  const std::filesystem::path folder = std::filesystem::absolute(file).parent_path();
  std::error_code error;
  std::filesystem::path real = std::filesystem::weakly_canonical(folder, error);
  if (error) return folder.lexically_normal();
  return real;
}

}  // namespace

std::string path_relative_to_file(const std::string& writer, const std::string& target) {
  const std::filesystem::path real_target = real_folder_of(target) / std::filesystem::path(target).filename();
  return real_target.lexically_relative(real_folder_of(writer)).generic_string();
}

std::string path_as_seen_from(const std::string& writer, const std::string& target) {
  const std::string path = path_relative_to_file(writer, target);
  return path.find_first_of("./") == std::string::npos ? "./" + path : path;
}

}  // namespace levelsim
