#include "sim/game/cache.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>

#include "levelsim/units.h"
#include "sim/base/files.h"
#include "sim/base/input_error.h"

namespace levelsim::game {
namespace {

std::filesystem::path users_cache() {
  const char *cache = std::getenv("XDG_CACHE_HOME"), *home = std::getenv("HOME");
  if (cache != nullptr && *cache != '\0') return std::filesystem::absolute(cache);
  if (home != nullptr && *home != '\0') return std::filesystem::path(home) / ".cache";
  throw InputError("there is nowhere to keep the game's copy; set XDG_CACHE_HOME or HOME");
}

std::filesystem::file_time_type last_use(const std::filesystem::path& folder) {
  return std::filesystem::last_write_time(folder / Cache::origin_file);
}

}  // namespace

Cache::Cache(std::string_view name) : root_(users_cache() / "levelsim" / name) {
  std::filesystem::create_directories(root_);
  lock_ = ::open(root_.c_str(), O_RDONLY | O_CLOEXEC);
  flock(lock_, LOCK_EX);
}

Cache::~Cache() { close(lock_); }

bool Cache::is_finished(const std::filesystem::path& folder) {
  return std::filesystem::exists(folder / origin_file);
}

std::string Cache::origin_of(const std::filesystem::path& folder) {
  return read_file_bytes(folder / origin_file);
}

std::vector<std::filesystem::path> Cache::folders() const {
  std::vector<std::filesystem::path> finished;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(root_)) {
    if (is_finished(entry)) finished.push_back(entry);
  }
  std::ranges::sort(finished, std::greater(), last_use);
  return finished;
}

// A folder that was used within the day may belong to a campaign that is still running.
void Cache::keep(const std::filesystem::path& folder, const std::string& origin) const {
  constexpr std::size_t always_kept = 4;
  write_file_bytes(folder / origin_file, origin);
  const std::vector<std::filesystem::path> all = folders();
  for (std::size_t i = always_kept; i < all.size(); ++i) {
    if (last_use(all[i]) + 24h < std::filesystem::file_time_type::clock::now())
      std::filesystem::remove_all(all[i]);
  }
}

std::string file_stamp(const std::filesystem::path& file) {
  constexpr std::uintmax_t largest_read = 256'000;
  const std::uintmax_t size = std::filesystem::file_size(file);
  return size <= largest_read
             ? std::to_string(std::hash<std::string>()(read_file_bytes(file)))
             : fmt::format("{} {}", size, std::filesystem::last_write_time(file).time_since_epoch().count());
}

ScratchFolder::ScratchFolder() : owner_(getpid()) {
  std::string pattern = std::filesystem::temp_directory_path() / "levelsim-game-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr)
    throw InputError({pattern}, "cannot make a folder for the game's runs");
  path_ = std::filesystem::absolute(pattern);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  if (getpid() == owner_) std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::own_part() const { return path_ / std::to_string(getpid()); }

std::vector<std::string> environment_with_home(const std::filesystem::path& folder) {
  std::vector<std::string> settings;
  for (const char* name : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"})
    settings.push_back(fmt::format("{}={}", name, folder.string()));
  settings.emplace_back("LC_ALL=C.UTF-8");
  return settings;
}

}  // namespace levelsim::game
