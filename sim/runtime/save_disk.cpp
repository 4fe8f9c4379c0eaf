#include "sim/runtime/save_disk.h"

#include <utility>

#include "sim/model/platform.h"

namespace levelsim {

FileSystem& SaveDisk::files() {
  if (!files_) {
    const std::string& folder = context_.options.save_folder;
    files_ = folder.empty() ? make_simulated_file_system(context_.choices) : make_real_file_system(folder);
  }
  return *files_;
}

void SaveDisk::set_room(std::optional<Bytes> room) {
  room_ = room;
  files().set_room(room);
}

void SaveDisk::run(const cmd::FileOp& command) {
  FaultInjector& faults = context_.hardware.faults;
  if (faults.strikes(Fault::power_cut)) {
    context_.power_is_cut = true;
    return;
  }
  verb_ = command.verb;
  path_ = command.path;
  target_ = command.target;
  data_ = command.data;
  const Bytes size{static_cast<std::int64_t>(data_.size())};
  squeezed_ = verb_ == FileVerb::write && !room_ && size.count > 0 && faults.strikes(Fault::disk_full);
  if (squeezed_) files().set_room(Bytes{faults.strength(Fault::disk_full, size.count) - 1});
  const DiskSpec& disk = context_.hardware.platform.disk;
  timer_ = context_.scheduler.after(
      disk.latency + (disk.bandwidth ? time_to_pass(size, *disk.bandwidth) : 0s), [this] { complete(); });
}

void SaveDisk::complete() {
  FileResult result = files().perform({verb_, path_, target_, data_});
  if (std::exchange(squeezed_, false)) files().set_room(room_);
  data_ = std::move(result.data);
  context_.journal.emit(ev::FileStep{verb_, context_.names.intern(path_), result.status});
  context_.tell_driver(in::FileEnded{result.status, data_});
}

void SaveDisk::cut_power() {
  context_.scheduler.cancel(timer_);
  if (!files_) return;
  if (std::exchange(squeezed_, false)) files_->set_room(room_);
  files_->cut_power();
}

}  // namespace levelsim
