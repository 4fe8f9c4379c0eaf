#pragma once

#include "sim/check/sparse.h"
#include "sim/check/state/log_signals.h"
#include "sim/log/read/event_reader.h"
#include "sim/report/result/result.h"

namespace levelsim::logs {

// An event and the line that it came from.
struct LoggedEvent {
  Event event;
  std::int64_t line = 0;
};

// Where in a log a finding comes from.
struct FindingOrigin {
  const std::string* file = nullptr;
  std::int64_t line = 0;
  std::vector<LoggedEvent> entries;  // in order

  Story story(const World& world, const Names& names) const;
};

// The last few events of one machine about each scene and each name: a log cannot be read a second time.
class EventHistory {
 public:
  void add(const Event& event, const LogRecord& from);

  // The origin of a finding that has just been made, whose subject is `scene` or `name`, or neither.
  FindingOrigin origin_of(const Finding& finding, SceneId scene, Name name) const;

  // Forgets all about the names that nobody has kept so far.
  void forget_others(const check::NamesInUse& names_in_use);
  void on(const check::NamesInUse& names_in_use) const;

 private:
  class RecentEvents {
   public:
    void add(const LoggedEvent& entry, std::size_t room);
    const std::vector<LoggedEvent>& entries() const { return entries_; }  // in no order

   private:
    std::vector<LoggedEvent> entries_;
    std::size_t oldest_ = 0;
  };

  check::Sparse<SceneId, RecentEvents> scenes_;
  check::Sparse<Name, RecentEvents> names_;
  RecentEvents flow_, moves_, streaming_;
  const std::string* file_ = nullptr;
  std::int64_t line_ = 0;
};

}  // namespace levelsim::logs
