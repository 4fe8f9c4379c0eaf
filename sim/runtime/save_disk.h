#pragma once

#include "sim/runtime/context.h"
#include "sim/runtime/machine/files/file_system.h"

namespace levelsim {

// Carries out the driver's file operations, each taking the disk's latency and its share of bandwidth.
class SaveDisk {
 public:
  explicit SaveDisk(Context& context) : context_(context) {}

  // How much more fits from now on; none for no limit.
  void set_room(std::optional<Bytes> room);

  // The run loop's side.
  void run(const cmd::FileOp& command);
  void cut_power();

 private:
  FileSystem& files();
  void complete();

  Context& context_;
  std::unique_ptr<FileSystem> files_;
  std::optional<Bytes> room_;
  bool squeezed_ = false;  // by an injected fault, for one write
  FileVerb verb_ = FileVerb::read;
  std::string path_, target_, data_;
  WaitId timer_;
};

}  // namespace levelsim
