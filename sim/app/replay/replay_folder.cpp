#include "sim/app/replay/replay_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>

#include "sim/app/output/output_files.h"
#include "sim/base/files.h"

namespace levelsim {
namespace {

// What is lost in making it safe is made up for by a hash, so that different texts keep different names.
std::string safe_part(std::string_view text) {
  constexpr std::size_t longest = 48;
  std::string safe;
  for (const char letter : text.substr(0, longest)) {
    const bool inner = !safe.empty() && safe.back() != '.' && (letter == '-' || letter == '.');
    const bool plain = std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' || inner;
    safe += plain ? letter : '_';
  }
  return safe == text ? safe : fmt::format("{}-{:06x}", safe, XXH64(text.data(), text.size(), 0) & 0xffffffU);
}

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return text;
}

// Keeps other commands from choosing a name in the folder meanwhile.
class FolderLock {
 public:
  explicit FolderLock(const std::string& path) : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    flock(descriptor_, LOCK_EX);
  }
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock() { close(descriptor_); }

 private:
  int descriptor_;
};

enum class Occupant : std::uint8_t { none, same_campaign, same_run, other };

// A file is its campaign's line, and then the replay's text.
Occupant occupant_of(const std::string& path, const std::string& campaign_line, const std::string& text) {
  std::error_code ignored;
  if (!std::filesystem::exists(std::filesystem::symlink_status(path, ignored))) return Occupant::none;
  if (!std::filesystem::is_regular_file(path, ignored)) return Occupant::other;
  std::ifstream file(path, std::ios::binary);
  std::string first_line;
  if (std::getline(file, first_line) && first_line == campaign_line) return Occupant::same_campaign;
  const bool is_same = std::equal(text.begin(), text.end(), std::istreambuf_iterator(file), {});
  return is_same ? Occupant::same_run : Occupant::other;
}

}  // namespace

std::string replay_stem(std::string_view scenario) {
  std::string name(scenario);
  std::ranges::replace(name, '/', '-');
  return safe_part(name);
}

std::string replay_stem(std::string_view scenario, const Finding& finding) {
  return fmt::format("{}-{}{}{}{}", replay_stem(scenario), name_of(finding.kind),
                     finding.subject.empty() ? "" : "-", safe_part(finding.subject),
                     finding.severity == Severity::warning ? "-warning" : "");
}

ReplayFolder::ReplayFolder(std::string path) : path_(std::move(path)) { check_output_folder(path_, "--out"); }

void ReplayFolder::begin_campaign(std::string identity, const std::string& platform, Shard shard) {
  identity_ = std::move(identity);
  qualifier_ = platform.empty() ? "" : "-" + safe_part(platform);
  if (shard.count > 1) qualifier_ += fmt::format("-shard{}of{}", shard.index, shard.count);
}

std::string ReplayFolder::add(const std::string& stem, const Replay& replay, const Story& story) {
  const std::string base = fmt::format("{}{}{}{}", path_, path_.ends_with('/') ? "" : "/", stem, qualifier_);
  const std::string campaign = path_relative_to_file(base, replay.scenario) + '\n' + identity_;
  const std::string campaign_line =
      fmt::format("# Campaign {:016x}", XXH64(campaign.data(), campaign.size(), 0));
  make_output_folder(path_, "--out");
  const std::string text = replay_yaml(replay, story, base);

  const FolderLock lock(path_);
  for (int copy = 1;; ++copy) {
    std::string path = copy == 1 ? base + ".yaml" : fmt::format("{}-{}.yaml", base, copy);
    const Occupant occupant = occupant_of(path, campaign_line, text);
    if (occupant == Occupant::other || !taken_.insert(lower_case(path)).second) continue;
    if (occupant == Occupant::same_run) return path;
    OutputFile file(path, "--out");
    file.set_text(fmt::format("{}\n{}", campaign_line, text));
    file.commit();
    return path;
  }
}

}  // namespace levelsim
