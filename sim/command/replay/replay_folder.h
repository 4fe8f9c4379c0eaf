#pragma once

#include <set>

#include "sim/command/output/output_files.h"
#include "sim/command/replay/replay_file.h"

namespace levelsim {

// Letters, digits, "_", "-" and inner dots only, and short, whatever the scenario and the subject are called.
std::string replay_stem(std::string_view scenario);
std::string replay_stem(std::string_view scenario, const Finding& finding);

// The replay files of one command. Nothing is created before `stage`.
class ReplayFolder {
 public:
  // Refuses a folder that cannot be written in.
  explicit ReplayFolder(std::string path);

  // What the names of the next files end with, so that other platforms and shards can share the folder.
  void qualify(const std::string& platform, Shard shard);
  // Returns the path that the file will have: `stem`, with a number if that is taken by another file of this
  // command, or by an earlier command's replay of another scenario, platform or driver.
  std::string add(const std::string& stem, const Replay& replay, const Story& story);
  void stage(OutputFiles& files) const;

 private:
  std::string path_, qualifier_;
  std::set<std::string> taken_;  // in lower case, for file systems that ignore case
  std::vector<std::pair<std::string, std::string>> texts_;
};

}  // namespace levelsim
