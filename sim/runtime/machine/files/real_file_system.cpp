#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>

#include "sim/runtime/machine/files/file_system.h"

namespace levelsim {
namespace {

FileStatus status_of_errno() {
  if (errno == ENOENT) return FileStatus::missing;
  return errno == ENOSPC || errno == EDQUOT ? FileStatus::full : FileStatus::failed;
}

FileStatus status_of_call(int returned) { return returned == 0 ? FileStatus::ok : status_of_errno(); }

// Opens `path`, hands its descriptor to `use`, and closes it. Closing can be what reports a failed write.
template <class Use>
FileStatus with_open_file(const std::string& path, int flags, Use use) {
  const int descriptor = ::open(path.c_str(), flags | O_CLOEXEC, 0666);
  if (descriptor < 0) return status_of_errno();
  const FileStatus used = use(descriptor);
  const FileStatus closed = status_of_call(::close(descriptor));
  return used == FileStatus::ok ? closed : used;
}

FileStatus read_whole_file(const std::string& path, std::string& data) {
  return with_open_file(path, O_RDONLY, [&](int descriptor) {
    std::array<char, 16384> buffer{};
    while (true) {
      const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
      if (count == 0) return FileStatus::ok;
      if (count < 0 && errno != EINTR) return status_of_errno();
      if (count > 0) data.append(buffer.data(), static_cast<std::size_t>(count));
    }
  });
}

FileStatus write_whole_file(const std::string& path, std::string_view data) {
  return with_open_file(path, O_WRONLY | O_CREAT | O_TRUNC, [&](int descriptor) {
    while (!data.empty()) {
      const ssize_t count = ::write(descriptor, data.data(), data.size());
      if (count < 0 && errno != EINTR) return status_of_errno();
      if (count > 0) data.remove_prefix(static_cast<std::size_t>(count));
    }
    return FileStatus::ok;
  });
}

// For a folder, this makes its names durable.
FileStatus sync_to_disk(const std::string& path) {
  return with_open_file(path, O_RDONLY, [](int descriptor) { return status_of_call(::fsync(descriptor)); });
}

// `folder` ends in a slash. Each folder that is made is recorded durably in its parent.
FileStatus make_folders_durably(const std::string& folder) {
  for (std::size_t end = folder.find('/', 1); end != std::string::npos; end = folder.find('/', end + 1)) {
    const std::string path = folder.substr(0, end);
    if (::access(path.c_str(), F_OK) == 0) continue;
    if (::mkdir(path.c_str(), 0777) != 0 && errno != EEXIST) return status_of_errno();
    if (const FileStatus status = sync_to_disk(path + "/.."); status != FileStatus::ok) return status;
  }
  return FileStatus::ok;
}

class RealFileSystem final : public LimitedFileSystem {
 public:
  explicit RealFileSystem(const std::string& folder) : folder_(folder.empty() ? "./" : folder + '/') {}

  void cut_power() override {}

 private:
  FileResult perform_unlimited(const cmd::FileOp& op) override {
    FileResult result;
    if (!folder_made_) {
      result.status = make_folders_durably(folder_);
      if (result.status != FileStatus::ok) return result;
      folder_made_ = true;
    }
    const std::string path = path_of(op.path);
    switch (op.verb) {
      case FileVerb::read: result.status = read_whole_file(path, result.data); break;
      case FileVerb::write: result.status = write_whole_file(path, op.data); break;
      case FileVerb::flush: result.status = sync_to_disk(path); break;
      case FileVerb::rename: result.status = rename(path, path_of(op.target)); break;
      case FileVerb::remove: result.status = status_of_call(::unlink(path.c_str())); break;
    }
    return result;
  }

  Bytes size_of(std::string_view name) const override {
    struct stat facts {};
    return {::stat(path_of(name).c_str(), &facts) == 0 ? facts.st_size : 0};
  }

  FileStatus rename(const std::string& from, const std::string& to) const {
    return std::rename(from.c_str(), to.c_str()) == 0 ? sync_to_disk(folder_) : status_of_errno();
  }

  std::string path_of(std::string_view name) const { return folder_ + std::string(name); }

  std::string folder_;  // ends in a slash
  bool folder_made_ = false;
};

}  // namespace

std::unique_ptr<FileSystem> make_real_file_system(const std::string& folder) {
  return std::make_unique<RealFileSystem>(folder);
}

}  // namespace levelsim
