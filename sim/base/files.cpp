#include "sim/base/files.h"

#include <poll.h>
#include <unistd.h>
#include <cerrno>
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

int write_fully(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno == EAGAIN) {  // whoever started us left the descriptor non-blocking
      pollfd room{descriptor, POLLOUT, 0};
      poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

}  // namespace levelsim
