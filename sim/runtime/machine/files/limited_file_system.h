#pragma once

#include "sim/runtime/machine/files/file_system.h"

namespace levelsim {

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
