#pragma once

// Where games are kept ready between commands, and where their runs write.

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace levelsim::game {

// One engine's part of the user's cache, which has a folder for each thing that was made ready. It is locked
// while this lives, since two commands must not fill or prune it at once.
class Cache {
 public:
  // Throws InputError if the user has no cache.
  explicit Cache(std::string_view name);
  ~Cache();
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;

  std::filesystem::path folder(std::string_view key) const { return root_ / key; }
  // The finished folders, the one used last first.
  std::vector<std::filesystem::path> folders() const;
  // Marks a folder as finished and as used now, and removes those that have not been used for long.
  void keep(const std::filesystem::path& folder, const std::string& origin) const;

  static bool is_finished(const std::filesystem::path& folder);
  static std::string origin_of(const std::filesystem::path& folder);
  static constexpr std::string_view origin_file = ".levelsim-origin";

 private:
  std::filesystem::path root_;
  int lock_;
};

// It changes when the file does. A large file counts by size and date, so that a project of gigabytes is not
// read for each command.
std::string file_stamp(const std::filesystem::path& file);

// A temporary folder, which the process that made it removes.
class ScratchFolder {
 public:
  // Throws InputError.
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  // For the calling process alone.
  std::filesystem::path own_part() const;

 private:
  std::filesystem::path path_;
  pid_t owner_;
};

// Settings that keep a program's preferences, caches and user data in that folder.
std::vector<std::string> environment_with_home(const std::filesystem::path& folder);

}  // namespace levelsim::game
