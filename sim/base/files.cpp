#include "sim/base/files.h"

#include <poll.h>
#include <unistd.h>
#include <cerrno>
#include <filesystem>
#include <fstream>

#include "sim/base/input_error.h"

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

std::string read_file_bytes(const std::string& path, std::size_t most) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  std::string bytes(error ? 0 : std::min<std::uintmax_t>(size, most), '\0');
  if (error || !std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes)))
    throw InputError({path}, "cannot be read");
  return bytes;
}

void write_file_bytes(const std::string& path, std::string_view bytes) {
  std::error_code ignored;
  std::filesystem::create_directories(std::filesystem::path(path).parent_path(), ignored);
  std::filesystem::remove(path, ignored);
  if (!std::ofstream(path, std::ios::binary).write(bytes.data(), std::ssize(bytes)).flush())
    throw InputError({path}, "cannot be written");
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
