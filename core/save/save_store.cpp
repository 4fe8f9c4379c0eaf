#include "save/save_store.h"

#include <algorithm>
#include <utility>

namespace levelsim::core {
namespace {

// Caps the number of backups that a file can make the store look for.
constexpr std::uint64_t most_backups_believed = 1000;

std::string file_trouble(FileVerb verb, const std::string& name, FileStatus status) {
  std::string text = "could not ";
  switch (verb) {
    case FileVerb::read: text += "read "; break;
    case FileVerb::write: text += "write "; break;
    case FileVerb::flush: text += "flush "; break;
    case FileVerb::rename: text += "rename "; break;
    case FileVerb::remove: text += "remove "; break;
  }
  text += name;
  if (status == FileStatus::full) return text + ": the disk is full";
  if (status == FileStatus::missing) return text + ": it or its folder has gone";
  return text + ": the file system reported an error";
}

}  // namespace

SaveStore::SaveStore(const SaveSettings& settings, const Guards& guards)
    : keep_(static_cast<std::size_t>(std::max(settings.keep, 0))), guards_(guards) {}

void SaveStore::save(RequestId request, std::string_view slot, std::vector<Record> records,
                     Commands& commands) {
  submit({request, std::string(slot), std::nullopt, std::move(records)}, commands);
}

void SaveStore::restore(RequestId request, std::string_view slot, int back, Commands& commands) {
  submit({request, std::string(slot), back}, commands);
}

std::optional<Restored> SaveStore::on(const in::FileEnded& ended, Commands& commands) {
  if (jobs_.empty()) return std::nullopt;
  Job& job = jobs_.front();
  const FileStep step = std::move(job.steps.front());
  job.steps.pop_front();

  std::optional<Restored> restored;
  if (step.verb == FileVerb::read) {
    take_copy(job, ended);
    if (job.failure.empty()) restored = after_read(job);
  } else {
    after_change(job, step, ended.status);
  }
  if (!job.steps.empty()) {
    issue(commands);
    return std::nullopt;
  }

  if (!restored) {
    const Outcome outcome = job.failure.empty() ? Outcome::done : Outcome::failed;
    commands.emplace_back(cmd::Answer{job.request, outcome, keep_for_tick(std::move(job.failure))});
  }
  jobs_.pop_front();
  if (!jobs_.empty()) start(commands);
  return restored;
}

void SaveStore::submit(Job job, Commands& commands) {
  jobs_.push_back(std::move(job));
  if (jobs_.size() == 1) {
    start(commands);
  } else {
    commands.emplace_back(cmd::Answer{jobs_.back().request, Outcome::queued, {}});
  }
}

void SaveStore::start(Commands& commands) {
  Job& job = jobs_.front();
  // One name to spare, so that the oldest save need not go until the new one is in place.
  job.backups = keep_ == 0 ? 0 : keep_ + 1;
  job.steps.push_back({FileVerb::read, current});
  commands.emplace_back(cmd::Answer{job.request, Outcome::started, {}});
  issue(commands);
}

void SaveStore::issue(Commands& commands) {
  Job& job = jobs_.front();
  FileStep& step = job.steps.front();
  cmd::FileOp op{step.verb, keep_for_tick(name_of(job, step.file)), {}, {}};
  if (step.verb == FileVerb::rename) op.target = keep_for_tick(name_of(job, step.target));
  if (step.verb == FileVerb::write) op.data = keep_for_tick(std::exchange(step.data, {}));
  commands.emplace_back(op);
}

std::string_view SaveStore::keep_for_tick(std::string text) {
  return command_text_.emplace_back(std::move(text));
}

void SaveStore::take_copy(Job& job, const in::FileEnded& ended) const {
  const std::size_t file = job.copies.size();
  Copy& copy = job.copies.emplace_back();
  if (ended.status != FileStatus::ok) {
    // An unreadable file may be the newest save, so it is neither passed over nor replaced.
    if (ended.status != FileStatus::missing && guards_.save_verify)
      job.failure = file_trouble(FileVerb::read, name_of(job, file), ended.status);
    return;
  }
  copy.exists = true;
  DecodedSave decoded = decode_save(ended.data, guards_.save_checksum);
  if (decoded.kind == DecodedSave::Kind::later_version) {
    job.failure = name_of(job, file) + " is from a later version (save format " +
                  std::to_string(decoded.version) + "; this build reads " + std::to_string(save_version) +
                  ") and is left as it is: update, or use another slot";
  }
  // The temporary file never counts as a save: the next one overwrites it before anything else.
  if (decoded.kind != DecodedSave::Kind::good || file == temporary) return;
  copy = {true, true, std::string(ended.data), std::move(decoded.save)};
  job.backups = std::max<std::size_t>(job.backups, std::min(copy.save.backups, most_backups_believed));
}

std::optional<Restored> SaveStore::after_read(Job& job) const {
  if (job.back == 0 && job.copies[current].good) return choose(job);
  if (job.back && job.copies.size() == temporary) job.copies.emplace_back();
  if (job.copies.size() < first_backup + job.backups) {
    job.steps.push_back({FileVerb::read, job.copies.size()});
    return std::nullopt;
  }
  if (job.back) return choose(job);
  plan_save(job);
  return std::nullopt;
}

void SaveStore::after_change(Job& job, const FileStep& step, FileStatus status) const {
  if (status == FileStatus::ok || !guards_.save_verify || step.if_it_fails == IfItFails::carry_on) return;
  job.failure = file_trouble(step.verb, name_of(job, step.file), status) + "; earlier saves are intact";
  job.steps.clear();
  job.steps.push_back({FileVerb::remove, temporary, IfItFails::carry_on});
  if (step.if_it_fails == IfItFails::stop_and_remove && step.file != temporary)
    job.steps.push_back({FileVerb::remove, step.file, IfItFails::carry_on});
}

std::optional<Restored> SaveStore::choose(Job& job) const {
  const std::vector<std::size_t> saves = newest_first(job.copies);
  const int back = job.back.value_or(0);
  const std::size_t held = std::min(saves.size(), keep_ + 1);
  if (back >= 0 && static_cast<std::size_t>(back) < held)
    return Restored{job.request, std::move(job.copies[saves[static_cast<std::size_t>(back)]].save.records)};

  job.failure = "slot '" + job.slot + "' has no save";
  if (held > 0) {
    job.failure += " at back = " + std::to_string(back) + ": back can be 0 to " + std::to_string(held - 1) +
                   " (keep = " + std::to_string(keep_) + ")";
  }
  for (std::size_t file = 0; file < job.copies.size(); ++file) {
    if (job.copies[file].exists && !job.copies[file].good)
      job.failure.append("; ").append(name_of(job, file)).append(" is damaged");
  }
  return std::nullopt;
}

void SaveStore::plan_save(Job& job) const {
  const std::vector<std::size_t> saves = newest_first(job.copies);
  std::uint64_t serial = 0;
  for (const std::size_t file : saves) serial = std::max(serial, job.copies[file].save.serial);

  plan_write(job, temporary, encode_save({serial + 1, job.backups, std::move(job.records)}));
  const std::size_t backup = keep_ > 0 && !saves.empty() ? plan_backup(job, saves) : current;
  // A damaged original is not put aside, where it could replace the only good copy.
  const bool put_aside = job.copies[current].good;
  if (put_aside) job.steps.push_back({FileVerb::rename, current, IfItFails::stop, aside});
  job.steps.push_back({FileVerb::rename, temporary, IfItFails::stop, current});

  // The save stands from here on. The rest only tidies up.
  if (put_aside || job.copies[aside].exists)
    job.steps.push_back({FileVerb::remove, aside, IfItFails::carry_on});
  const std::size_t kept = std::min(keep_, saves.size());
  for (std::size_t file = first_backup; file < job.copies.size(); ++file) {
    const Copy& copy = job.copies[file];
    const bool wanted = std::any_of(saves.data(), saves.data() + kept,
                                    [&](std::size_t save) { return job.copies[save].bytes == copy.bytes; });
    if (copy.exists && !wanted && file != backup)
      job.steps.push_back({FileVerb::remove, file, IfItFails::carry_on});
  }
  job.copies.clear();
}

void SaveStore::plan_write(Job& job, std::size_t file, std::string bytes) const {
  job.steps.push_back({FileVerb::write, file, IfItFails::stop_and_remove, file, std::move(bytes)});
  if (guards_.save_flush) job.steps.push_back({FileVerb::flush, file, IfItFails::stop_and_remove});
}

// Returns the backup file that is to hold the first of `saves`.
std::size_t SaveStore::plan_backup(Job& job, const std::vector<std::size_t>& saves) const {
  const std::string& bytes = job.copies[saves.front()].bytes;
  std::size_t spare = first_backup;
  for (std::size_t file = first_backup; file < job.copies.size(); ++file) {
    const Copy& copy = job.copies[file];
    if (copy.bytes == bytes) {
      // An interrupted save made this backup, and may not have got as far as the flush.
      if (guards_.save_flush) job.steps.push_back({FileVerb::flush, file});
      return file;
    }
    if (copy.save.serial < job.copies[spare].save.serial) spare = file;  // serial 0: no save
  }
  plan_write(job, spare, bytes);
  return spare;
}

// Returns one file for each different save.
std::vector<std::size_t> SaveStore::newest_first(const std::vector<Copy>& copies) {
  std::vector<std::size_t> saves;
  for (std::size_t file = 0; file < copies.size(); ++file) {
    const auto same = [&](std::size_t save) { return copies[save].bytes == copies[file].bytes; };
    if (!copies[file].good || std::ranges::any_of(saves, same)) continue;
    const auto older = [&](std::size_t save) {
      return save >= first_backup && copies[save].save.serial < copies[file].save.serial;
    };
    saves.insert(std::ranges::find_if(saves, older), file);
  }
  return saves;
}

std::string SaveStore::name_of(const Job& job, std::size_t file) {
  const std::string stem = slot_stem(job.slot);
  switch (file) {
    case current: return stem + ".save";
    case aside: return stem + ".old";
    case temporary: return stem + ".tmp";
    default: return stem + '.' + std::to_string(file - first_backup + 1) + ".bak";
  }
}

bool SaveStore::has_restore() const {
  return std::ranges::any_of(jobs_, [](const Job& job) { return job.back.has_value(); });
}

Violation SaveStore::validate() const {
  if (jobs_.empty()) return {};
  if (jobs_.front().steps.empty()) return "the running request has no file operation under way";
  if (jobs_.size() > 1 && !jobs_.back().steps.empty()) return "two requests are running at once";
  return {};
}

}  // namespace levelsim::core
