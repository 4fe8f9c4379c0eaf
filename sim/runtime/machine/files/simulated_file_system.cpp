// The faults that this file system injects:
// - At a power cut, each write that was not flushed is, by a recorded choice, kept, lost (the file is as
//   it was before, and empty if it was new), cut to a prefix, or left with a stretch of zeros.
// - Making, renaming and removing a file are atomic and reach the disk at once, in order. So a rename can
//   reach the disk before the data that it names.
// - A write that does not fit leaves a short file and returns `full`.
// It never damages flushed data, and no operation fails for another reason.

#include <algorithm>
#include <map>
#include <vector>

#include "sim/runtime/machine/files/file_system.h"

namespace levelsim {
namespace {

class SimulatedFileSystem final : public LimitedFileSystem {
 public:
  explicit SimulatedFileSystem(ChoiceSource& choices) : choices_(choices) {}

  void cut_power() override {
    for (auto& [name, file] : files_) {
      const Bytes before = length(file.back());
      while (file.size() > 1 && !survives(file.back())) file.pop_back();
      flush(file);
      use_room(length(file.back()) - before);
    }
  }

 private:
  // What is on the disk, and then each write since. A read sees the last.
  using Contents = std::vector<std::string>;
  enum class Fate : std::uint8_t { kept, lost, prefix, zeroed, count };

  FileResult perform_unlimited(const cmd::FileOp& op) override {
    auto file = files_.find(op.path);
    if (file == files_.end()) {
      if (op.verb != FileVerb::write) return {FileStatus::missing, {}};
      file = files_.emplace(op.path, Contents(1)).first;
    }
    switch (op.verb) {
      case FileVerb::read: return {FileStatus::ok, file->second.back()};
      case FileVerb::write: file->second.emplace_back(op.data); break;
      case FileVerb::flush: flush(file->second); break;
      case FileVerb::rename: {
        Contents moved = std::move(file->second);
        files_.erase(file);
        files_[std::string(op.target)] = std::move(moved);
        break;
      }
      case FileVerb::remove: files_.erase(file); break;
    }
    return {};
  }

  Bytes size_of(std::string_view name) const override {
    const auto file = files_.find(name);
    return file == files_.end() ? Bytes{} : length(file->second.back());
  }

  static void flush(Contents& file) { file.erase(file.begin(), file.end() - 1); }

  // Decides the fate of one unflushed write, and tears it if that is its fate.
  bool survives(std::string& data) {
    if (!stream_) stream_ = choices_.stream("files");
    choices_.mark_step(stream_);
    const Fate first_impossible = data.empty() ? Fate::prefix : Fate::count;
    const auto fate = static_cast<Fate>(draw("unflushed_write", static_cast<std::size_t>(first_impossible)));
    if (fate == Fate::prefix) data.resize(data.size() - 1 - draw("bytes_cut", data.size()));
    if (fate == Fate::zeroed) zero_a_stretch(data);
    return fate != Fate::lost;
  }

  // Of 1, 8, 64, ... bytes: short ones slip past a parser, and long ones are whole sectors.
  void zero_a_stretch(std::string& data) {
    const std::size_t start = draw("zeroed_from", data.size());
    const std::size_t rest = data.size() - start;
    const auto stretch = [](std::size_t scale) { return std::size_t{1} << (3 * scale); };
    // Any parser refuses a long one, so each length is three times as likely as the next.
    std::vector<std::uint64_t> odds{1};
    while (stretch(odds.size() - 1) < rest) odds.insert(odds.begin(), odds.front() * 3);
    const std::size_t scale = choices_.weighted(stream_, "zeroed_scale", odds);
    std::fill_n(&data[start], std::min(stretch(scale), rest), '\0');
  }

  std::size_t draw(std::string_view label, std::size_t count) {
    return static_cast<std::size_t>(choices_.below(stream_, label, count));
  }

  ChoiceSource& choices_;
  StreamId stream_;
  std::map<std::string, Contents, std::less<>> files_;
};

}  // namespace

std::unique_ptr<FileSystem> make_simulated_file_system(ChoiceSource& choices) {
  return std::make_unique<SimulatedFileSystem>(choices);
}

}  // namespace levelsim
