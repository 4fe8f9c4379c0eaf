#include "sim/log/read/merged_logs.h"

#include <fmt/core.h>

#include <cstring>
#include <filesystem>
#include <iostream>

#include "sim/base/escape.h"
#include "sim/base/input_error.h"

namespace levelsim::logs {
namespace {

std::istream& stream_of(const LogSource& source, std::ifstream& file) {
  if (source.stream != nullptr) return *source.stream;
  if (source.path == "-") return std::cin;
  if (std::error_code ignored; std::filesystem::is_directory(source.path, ignored)) {
    throw InputError({source.path}, "this is a folder, not a file");
  }
  file.open(source.path, std::ios::binary);
  if (!file)
    throw InputError({source.path}, errno == ENOENT ? "there is no such file" : std::strerror(errno));
  return file;
}

}  // namespace

MergedLogs::Input::Input(const LogSource& source, const WorldNames& world, Names& names)
    : reader(stream_of(source, file), source.path == "-" ? "standard input" : source.path, source.encoding,
             world, names),
      peer(source.peer.empty() || source.peer == host_name ? Name() : names.intern(source.peer)) {
  advance();
  if (ahead == nullptr) throw InputError({reader.name()}, "the log has no events");
}

void MergedLogs::Input::advance() {
  ahead = reader.next();
  if (ahead != nullptr && peer && ahead->lacks("peer")) ahead->event.peer = peer;
}

MergedLogs::MergedLogs(std::span<const LogSource> sources, const WorldNames& world, Names& names)
    : names_(names) {
  for (const LogSource& source : sources) inputs_.emplace_back(source, world, names);
}

LogRecord* MergedLogs::next() {
  if (taken_ != nullptr) taken_->advance();
  taken_ = nullptr;
  for (Input& input : inputs_) {
    if (input.ahead == nullptr) continue;
    // At one time the host goes first, so that the order of the arguments changes nothing.
    const auto rank = [&](const Event& event) { return std::pair(event.time, names_[event.peer]); };
    if (taken_ == nullptr || rank(input.ahead->event) < rank(taken_->ahead->event)) taken_ = &input;
  }
  if (taken_ == nullptr) return nullptr;
  check_order(*taken_);
  return taken_->ahead;
}

void MergedLogs::check_order(const Input& input) {
  const LogRecord& record = *input.ahead;
  const Event& event = record.event;
  Machine& machine = machines_.try_emplace(event.peer, Machine{&input}).first->second;
  if (machines_.size() > most_machines)
    record.fail(fmt::format("there are more than {} machines", most_machines));
  if (machine.input != &input) {
    record.fail(
        fmt::format("{} also has events of {}; give one log a machine, as NAME=FILE, and check "
                    "separate sessions one at a time",
                    machine.input->reader.name(), event.peer ? printable(names_[event.peer]) : "the host"));
  }
  if (machine.has_ended) {
    record.fail(fmt::format("an event follows 'ended' on line {}; give each session a file of its own",
                            machine.line));
  }
  if (event.time < machine.time) {
    record.fail(fmt::format("time goes backwards: t_us is {} here and was {} on line {}",
                            event.time.time_since_epoch() / 1us, machine.time.time_since_epoch() / 1us,
                            machine.line));
  }
  machine = {&input, event.time, record.line, std::holds_alternative<ev::Ended>(event.what)};
}

bool MergedLogs::is_simulated() const {
  return std::ranges::all_of(inputs_, [](const Input& input) { return input.reader.is_simulated(); });
}

std::vector<std::string> MergedLogs::notes() const {
  std::vector<std::string> notes;
  for (const Input& input : inputs_) {
    if (input.reader.cut_line() == 0) continue;
    notes.push_back(fmt::format("{}:{}: the last line is cut off, and was left out", input.reader.name(),
                                input.reader.cut_line()));
  }
  return notes;
}

void MergedLogs::on(const check::NamesInUse& names_in_use) const {
  for (const auto& [peer, machine] : machines_) names_in_use.keep(peer);
  for (const Input& input : inputs_) {
    names_in_use.keep(input.peer);
    if (input.ahead != nullptr) names_in_use.keep_all(input.ahead->event);
  }
}

void NamePool::forget_unused(const LogRecord& record,
                             const std::function<void(const check::NamesInUse&)>& ask) {
  if (names_.in_use() == last_in_use_) return;
  last_in_use_ = names_.in_use();
  bytes_read_ += record.length;
  if (names_.in_use() < names_due_ && bytes_read_ < bytes_due_) return;

  std::vector<bool> kept(names_.size());
  ask(check::NamesInUse{&kept});
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const std::string_view text = names_[Name(i)];
    if (kept[i]) {
      bytes += text.size();
    } else if (!text.empty()) {  // a name that is already forgotten has an empty text
      names_.forget(Name(i));
    }
  }
  if (names_.in_use() > most_names || bytes > most_bytes) {
    record.fail(fmt::format("more than {} names, or {} MB of them, are in use at once", most_names,
                            most_bytes / 1'000'000));
  }
  // Doubling keeps the cost of each collection in proportion to the names that it frees.
  last_in_use_ = names_.in_use();
  names_due_ = 2 * names_.in_use() + least_names;
  bytes_due_ = bytes + least_bytes;
  bytes_read_ = 0;
}

}  // namespace levelsim::logs
