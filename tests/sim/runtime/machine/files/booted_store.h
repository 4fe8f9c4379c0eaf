#pragma once

#include <functional>
#include <string>
#include <vector>

#include "save/save_store.h"
#include "sim/runtime/machine/files/file_system.h"

namespace levelsim {

// One store at work on a file system. Each of its saves holds one value.
class BootedStore {
 public:
  explicit BootedStore(FileSystem& files, int keep = 2, const Guards& guards = {})
      : files_(files), store_({keep}, guards) {}

  // Returns Outcome::started if it was stopped.
  Outcome save(const std::string& value);
  // The value, or nothing if the restore failed.
  std::string restore(int back = 0);
  // Every value that can be restored, newest first.
  std::vector<std::string> history();

  std::string slot = "a";
  std::string reason;                                  // of the last answer
  std::function<bool(const cmd::FileOp&)> stop_after;  // the boot ends before the store hears of it
  std::function<bool(const cmd::FileOp&)> fail;        // the operation does nothing, and says so

 private:
  void serve();

  FileSystem& files_;
  core::SaveStore store_;
  Commands commands_;
  Outcome outcome_ = Outcome::queued;
  std::string restored_;
};

// Saves "save 1", "save 2" and so on.
void save_several(BootedStore& boot, int count);

inline FileResult read_back(FileSystem& files, std::string_view name) {
  return files.perform({FileVerb::read, name, {}, {}});
}
inline FileStatus write_to(FileSystem& files, std::string_view name, std::string_view data) {
  return files.perform({FileVerb::write, name, {}, data}).status;
}
inline FileStatus do_to(FileSystem& files, FileVerb verb, std::string_view name, std::string_view to = {}) {
  return files.perform({verb, name, to, {}}).status;
}

}  // namespace levelsim
