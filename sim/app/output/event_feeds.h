#pragma once

// The two places that a report gets a run's events from: playing it again, and a record of a log.

#include <cstdio>
#include <memory>

#include "sim/report/event_feed.h"
#include "sim/search/scenario_runner.h"

namespace levelsim {

// Each plays a run in a worker of its own. If a foreign driver crashes or hangs there, the events up to then
// are handed over. The runner must outlive the feed.
EventFeed feed_from_tapes(const ScenarioRunner& runner, Tapes tapes, Duration watchdog);
EventFeed feed_from_seed(const ScenarioRunner& runner, std::uint64_t seed, Duration watchdog);

// Keeps events in a temporary file, since a log may be long and can be read only once.
class EventSpool {
 public:
  EventSpool();

  void add(const Event& event, const Names& names);
  // The spool must outlive the feed, and get no more events once that has been called.
  EventFeed feed() const;

 private:
  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
};

}  // namespace levelsim
