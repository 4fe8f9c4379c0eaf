#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "levelsim/settings.h"
#include "save/save_format.h"
#include "tick_context.h"

namespace levelsim::core {

struct Restored {
  RequestId request;
  std::vector<Record> records;
};

// Saves and restores slots through the host, one file operation at a time and one request after another.
// Each request first reads its slot's files, so nothing depends on how the previous boot ended.
class SaveStore {
 public:
  SaveStore(const SaveSettings& settings, const Guards& guards);

  void save(RequestId request, std::string_view slot, std::vector<Record> records, Commands& commands);
  // `back` is 0 for the newest save, 1 for the one before it, and so on.
  void restore(RequestId request, std::string_view slot, int back, Commands& commands);
  // Returns a restore that has succeeded, which the caller answers. Every other end is answered here.
  std::optional<Restored> on(const in::FileEnded& ended, Commands& commands);
  // Drops the text that the previous tick's commands pointed to.
  void begin_tick() { command_text_.clear(); }

  bool is_idle() const { return jobs_.empty(); }
  // True if a restore is running or queued.
  bool has_restore() const;
  Violation validate() const;

 private:
  // A slot's files, in the order in which they are read.
  enum File : std::size_t { current, aside, temporary, first_backup };

  struct Copy {
    bool exists = false, good = false;
    std::string bytes;
    SaveFile save;
  };

  enum class IfItFails : std::uint8_t { stop, stop_and_remove, carry_on };

  struct FileStep {
    FileVerb verb;
    std::size_t file;
    IfItFails if_it_fails = IfItFails::stop;
    std::size_t target = current;
    std::string data;
  };

  struct Job {
    RequestId request;
    std::string slot;
    std::optional<int> back;  // none: a save
    std::vector<Record> records;
    std::size_t backups = 0;     // how many backup names there are to read
    std::vector<Copy> copies;    // the files read so far, by File
    std::deque<FileStep> steps;  // the host is doing the first step
    std::string failure;
  };

  void submit(Job job, Commands& commands);
  void start(Commands& commands);
  void issue(Commands& commands);
  std::string_view keep_for_tick(std::string text);

  void take_copy(Job& job, const in::FileEnded& ended) const;
  std::optional<Restored> after_read(Job& job) const;
  void after_change(Job& job, const FileStep& step, FileStatus status) const;
  std::optional<Restored> choose(Job& job) const;
  void plan_save(Job& job) const;
  void plan_write(Job& job, std::size_t file, std::string bytes) const;
  std::size_t plan_backup(Job& job, const std::vector<std::size_t>& saves) const;

  static std::vector<std::size_t> newest_first(const std::vector<Copy>& copies);
  static std::string name_of(const Job& job, std::size_t file);

  std::size_t keep_;
  Guards guards_;
  std::deque<Job> jobs_;                  // the first job is running
  std::deque<std::string> command_text_;  // the text of this tick's commands; a deque never moves it
};

}  // namespace levelsim::core
