#pragma once

#include "sim/check/ledger/asides.h"
#include "sim/check/sparse.h"
#include "sim/log/read/event_reader.h"
#include "sim/result/result.h"

namespace levelsim::logs {

// An event and the line that it came from.
struct Entry {
  Event event;
  std::int64_t line = 0;
};

// Where in a log a finding comes from.
struct Origin {
  const std::string* file = nullptr;
  std::int64_t line = 0;
  std::vector<Entry> entries;  // in order

  Story story(const World& world, const Names& names) const;
};

// The last few events of one machine about each scene and each name: a log cannot be read a second time.
class History {
 public:
  void add(const Event& event, const Record& from);

  // For a finding that has just been made. Its subject is `scene` or `name`, or neither.
  Origin origin_of(const Finding& finding, SceneId scene, Name name) const;

  // Forgets all about the names that nobody has kept so far.
  void forget_others(const check::NameCensus& census);
  void on(const check::NameCensus& census) const;

 private:
  class Latest {
   public:
    void add(const Entry& entry, std::size_t room);
    const std::vector<Entry>& entries() const { return entries_; }  // in no order

   private:
    std::vector<Entry> entries_;
    std::size_t oldest_ = 0;
  };

  check::Sparse<SceneId, Latest> scenes_;
  check::Sparse<Name, Latest> names_;
  Latest flow_, moves_, streaming_;
  const std::string* file_ = nullptr;
  std::int64_t line_ = 0;
};

}  // namespace levelsim::logs
