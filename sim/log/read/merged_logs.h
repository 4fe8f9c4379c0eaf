#pragma once

#include <deque>
#include <fstream>
#include <map>

#include "sim/check/ledger/asides.h"
#include "sim/log/log_source.h"
#include "sim/log/read/event_reader.h"

namespace levelsim::logs {

// The logs of one session, read side by side in order of time. Each machine's events are in one of them.
class MergedLogs {
 public:
  static constexpr std::size_t most_machines = 1024;

  MergedLogs(std::span<const LogSource> sources, const WorldIndex& world, Names& names);

  // Null at the end. The record lasts until the next call.
  Record* next();

  bool is_simulated() const;
  // One for each last line that was cut off.
  std::vector<std::string> notes() const;
  void on(const check::NameCensus& census) const;

 private:
  struct Input {
    Input(const LogSource& source, const WorldIndex& world, Names& names);
    void advance();

    std::ifstream file;
    EventReader reader;
    Name peer;
    Record* ahead = nullptr;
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

}  // namespace levelsim::logs
