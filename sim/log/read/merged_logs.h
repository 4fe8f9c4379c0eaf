#pragma once

#include <deque>
#include <fstream>
#include <map>

#include <functional>
#include "sim/check/state/log_signals.h"
#include "sim/log/read/event_reader.h"

namespace levelsim {

struct LogSource {
  std::string path;                // "-" for standard input
  std::string peer;                // whose machine its events are on, unless they say; empty for the host
  std::istream* stream = nullptr;  // read in place of the file, which `path` then only names
  std::optional<std::string> encoding;  // the value of --encoding, if the command has that option
};

}  // namespace levelsim

namespace levelsim::logs {

// The logs of one session, read side by side in order of time. Each machine's events are in one of them.
class MergedLogs {
 public:
  static constexpr std::size_t most_machines = 1024;

  MergedLogs(std::span<const LogSource> sources, const WorldNames& world, Names& names);

  // Null at the end. The record lasts until the next call.
  LogRecord* next();

  // Whether levelsim wrote every one of the logs.
  bool is_simulated() const;
  // A note for each last line that was cut off.
  std::vector<std::string> notes() const;
  void on(const check::NamesInUse& names_in_use) const;

 private:
  struct Input {
    Input(const LogSource& source, const WorldNames& world, Names& names);
    void advance();

    std::ifstream file;
    EventReader reader;
    Name peer;
    LogRecord* ahead = nullptr;
  };
  struct Machine {
    const Input* input;
    Time time;
    std::int64_t line = 0;
    bool has_ended = false;
  };

  void check_order(const Input& input);

  const Names& names_;
  std::deque<Input> inputs_;
  Input* taken_ = nullptr;
  std::map<Name, Machine> machines_;
};

// Names that are forgotten once nobody holds them, since a game may make up new ones for ever.
class NamePool {
 public:
  // The most names, and bytes of them, that may be in use at one time.
  static constexpr std::size_t most_names = 200'000, most_bytes = 64'000'000;

  Names& names() { return names_; }

  // Call after each line. Now and then it calls `ask`, which must hand the NamesInUse to every part that may
  // hold a name.
  void forget_unused(const LogRecord& record, const std::function<void(const check::NamesInUse&)>& ask);

 private:
  static constexpr std::size_t least_names = 256, least_bytes = 4'000'000;

  Names names_;
  std::size_t names_due_ = least_names, bytes_due_ = least_bytes;
  std::size_t bytes_read_ = 0;  // in lines that had new names, since names were last collected
  std::size_t last_in_use_ = 0;
};

}  // namespace levelsim::logs
