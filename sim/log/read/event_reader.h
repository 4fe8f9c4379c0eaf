#pragma once

#include <algorithm>

#include "sim/base/json_reader.h"
#include "sim/base/line_reader.h"
#include "sim/model/events.h"
#include "sim/model/name_index.h"

namespace levelsim::logs {

// No time in a log is later. It allows for microseconds since 1970, and two such can still be added.
inline constexpr Time latest_time{4'000'000'000'000'000us};

// One line of a log. A field that the line leaves out is zero, or none.
struct LogRecord {
  Event event;  // a game's own event is an ev::Log, which says nothing but the time
  std::vector<std::string_view> absent;
  const std::string* file = nullptr;
  std::int64_t line = 0;
  std::size_t length = 0;  // of the line, in bytes

  bool lacks(std::string_view key) const { return std::ranges::find(absent, key) != absent.end(); }
  [[noreturn]] void fail(const std::string& cause) const { fail_at(*file, line, cause); }
};

// Reads what append_event_json writes, or as little of it as a game cares to. Throws InputError.
class EventReader {
 public:
  EventReader(std::istream& stream, const std::string& name, const std::optional<std::string>& encoding,
              const WorldNames& world, Names& names)
      : lines_(stream, name, encoding), world_(world), names_(names), json_(name) {}

  // Null at the end. The record lasts until the next call. A `log` event is read but not returned.
  LogRecord* next();

  const std::string& name() const { return lines_.name(); }
  // Whether the `log` event says that levelsim wrote this log.
  bool is_simulated() const { return simulated_; }
  // The number of a last line that was cut off, or 0.
  std::int64_t cut_line() const { return cut_line_; }

 private:
  class Fields;

  bool read_event();

  LineReader lines_;
  const WorldNames& world_;
  Names& names_;
  JsonDocument json_;
  LogRecord record_;
  std::vector<Cause> causes_;
  bool simulated_ = false;
  std::int64_t cut_line_ = 0;
};

}  // namespace levelsim::logs
