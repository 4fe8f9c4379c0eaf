#pragma once

#include <set>

#include "sim/app/replay/replay_file.h"

namespace levelsim {

// Letters, digits, "_", "-" and inner dots only, and short, whatever the scenario and the subject are called.
std::string replay_stem(std::string_view scenario);
std::string replay_stem(std::string_view scenario, const Finding& finding);

// The replay files of one command, in a folder that other commands may be writing to. Nothing is created
// before `add`.
class ReplayFolder {
 public:
  // Refuses a folder that cannot be written in.
  explicit ReplayFolder(std::string path);

  // The next files are of this campaign, which `identity` tells from any other of its scenario. Their names
  // end in the platform, if one is given, and the shard.
  void begin_campaign(std::string identity, const std::string& platform, Shard shard);
  // Writes the file and returns its path: `stem`, with a number if that name is taken. An earlier file gives
  // up its name only if it has the same run, or the same campaign wrote it.
  std::string add(const std::string& stem, const Replay& replay, const Story& story);

 private:
  std::string path_, identity_, qualifier_;
  std::set<std::string> taken_;  // in lower case, for file systems that ignore case
};

}  // namespace levelsim
