#pragma once

#include <optional>

#include "sim/model/random_choices.h"
#include "sim/search/tape/tapes.h"

namespace levelsim {

// How to answer where the tapes do not: tamely `patience` times, and from then on at random. Patience has
// an end because a scenario may draw until it gets something other than zero. With none, a mutated tape
// continues at random at once.
struct OffTape {
  std::size_t patience = 100'000;
  std::uint64_t seed = 0;
};

// The lowest answer that is possible.
std::uint64_t tamest_answer(const Question& question);

// A choice source that answers from tapes, which must outlive it. Tapes that were edited, or recorded from
// another scenario, are followed as far as they fit: a mark moves on to the tape's next step, no question
// takes a draw from a later step, and a few draws with other labels are passed over to reach one with the
// right label.
class TapePlayer final : public ChoiceSource {
 public:
  explicit TapePlayer(const Tapes& tapes, OffTape off_tape = {})
      : tapes_(tapes),
        patience_(tapes.seed ? 0 : off_tape.patience),
        random_(tapes.seed.value_or(off_tape.seed)) {}

  StreamId stream(std::string_view name) override;
  std::uint64_t answer(const Question& question) override;
  void mark_step(StreamId stream) override;
  bool has_recorded(std::string_view stream) const override { return tapes_.find(stream) != nullptr; }
  bool is_replay() const override { return patience_ > 0; }
  std::optional<Time> fixed_time(StreamId stream, Time now) override;
  bool reserve(StreamId stream, Time from, Time until) override;

  // The draws that no question has taken, or that were out of its range. Zero after a faithful replay.
  std::size_t unused() const { return tapes_.draws() - used_; }
  // The questions that the tapes did not answer. Zero after a faithful replay.
  std::size_t improvised() const { return improvised_; }

 private:
  struct Cursor {
    std::span<const Draw> rest;
    bool marked = false;  // a mark has come, so the stream may enter the step that `rest` starts with
    Time reserved_until{};
  };

  std::optional<std::uint64_t> take(Cursor& cursor, std::string_view label) const;

  const Tapes& tapes_;
  std::size_t patience_;
  RandomChoices random_;
  Table<StreamId, Cursor> cursors_;
  std::size_t used_ = 0, improvised_ = 0;
};

}  // namespace levelsim
