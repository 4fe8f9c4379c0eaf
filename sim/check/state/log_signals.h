#pragma once

#include <bitset>

#include "sim/model/events.h"

namespace levelsim::check {

// The kinds of event that a source is known to tell of. For any other kind, the absence of an event means
// nothing.
class KnownEvents {
 public:
  static KnownEvents of_a_run() {
    KnownEvents all;
    all.kinds_.set();
    return all;
  }

  bool is_of_a_run() const { return kinds_.all(); }
  void add(const Happening& what) { kinds_.set(what.index()); }
  void add(const KnownEvents& other) { kinds_ |= other.kinds_; }

  // Whether the source tells of any of these kinds.
  template <class... What>
  bool has() const {
    return (kinds_[index_of<What>] || ...);
  }

 private:
  template <class What>
  static constexpr std::size_t index_of = Happening(std::in_place_type<What>).index();

  std::bitset<std::variant_size_v<Happening>> kinds_;
};

}  // namespace levelsim::check

// What the reader of a log tells the RunState and the checks besides events.

namespace levelsim::check {

// Stands for `ended` in a log that just stops, so that whatever is under way might yet have gone well.
struct LogStopped {};

// Asks each part to mark the names that it still holds. The number of an unmarked name may then be reused.
struct NamesInUse {
  std::vector<bool>* kept;  // by a name's number

  void keep(Name name) const {
    if (name) (*kept)[name.index()] = true;
  }
  bool keeps(Name name) const { return name && (*kept)[name.index()]; }
  // Marks every name among the event's fields.
  void keep_all(const Event& event) const;
};

using LogSignal = std::variant<LogStopped, NamesInUse>;

inline void NamesInUse::keep_all(const Event& event) const {
  const auto field = [this]<class Value>(const char* /*key*/, const Value& value) {
    if constexpr (std::is_same_v<Value, Name>) keep(value);
  };
  keep(event.peer);
  std::visit([&](const auto& what) { what.fields(what, field); }, event.what);
}

}  // namespace levelsim::check
