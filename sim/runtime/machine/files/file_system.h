#pragma once

#include <memory>
#include <optional>
#include <string>

#include "levelsim/port.h"
#include "sim/model/choices.h"

namespace levelsim {

struct FileResult {
  FileStatus status = FileStatus::ok;
  std::string data;  // of a read
};

// One folder of files. A write replaces the whole file, and a rename replaces its target. A name that is
// not a plain file name fails.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  virtual FileResult perform(const cmd::FileOp& op) = 0;
  virtual void cut_power() = 0;
  // How much more fits; none: no limit. What is removed or replaced gives its room back.
  virtual void set_room(std::optional<Bytes> free) = 0;
};

// In memory. `choices` must outlive it, and is not touched until a power cut finds an unflushed write.
std::unique_ptr<FileSystem> make_simulated_file_system(ChoiceSource& choices);
// Real files in `folder`, which is made on first use. A power cut does nothing to them.
std::unique_ptr<FileSystem> make_real_file_system(const std::string& folder);

// What both file systems share: only plain names, and only so much room.
class LimitedFileSystem : public FileSystem {
 public:
  FileResult perform(const cmd::FileOp& op) final;
  void set_room(std::optional<Bytes> free) final { room_ = free; }

 protected:
  virtual FileResult perform_unlimited(const cmd::FileOp& op) = 0;
  // Zero for a file that is not there.
  virtual Bytes size_of(std::string_view name) const = 0;

  static Bytes length(std::string_view data) { return {static_cast<std::int64_t>(data.size())}; }
  void use_room(Bytes growth);

 private:
  std::optional<Bytes> room_;
};

}  // namespace levelsim
