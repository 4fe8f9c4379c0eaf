#pragma once

// What the reader of a log tells the ledger and the checks besides events.

#include "sim/model/events.h"

namespace levelsim::check {

// Stands for `ended` in a log that just stops, so that whatever is under way might yet have gone well.
struct LogStopped {};

// Asks who still holds which name. The number of any other may then be given to a new one.
struct NameCensus {
  std::vector<bool>* kept;  // by a name's number

  void keep(Name name) const {
    if (name) (*kept)[name.index()] = true;
  }
  bool keeps(Name name) const { return name && (*kept)[name.index()]; }
  // Every name among the event's fields.
  void keep_all(const Event& event) const;
};

using Aside = std::variant<LogStopped, NameCensus>;

}  // namespace levelsim::check
