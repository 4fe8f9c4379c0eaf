#pragma once

#include <functional>
#include <map>

#include "sim/search/tape/tapes.h"

namespace levelsim {

// Passes each question on to another source, and writes the answer down.
class Recorder final : public ChoiceSource {
 public:
  static constexpr std::size_t most_seeded_draws = std::size_t{1} << 15U;

  // With `seed`, the source is RandomChoices of it, and a long run is recorded as that seed alone.
  explicit Recorder(ChoiceSource& source, std::optional<std::uint64_t> seed = std::nullopt)
      : source_(source), seed_(seed) {}

  StreamId stream(std::string_view name) override;
  std::uint64_t answer(const Question& question) override;
  void mark_step(StreamId stream) override;
  bool has_recorded(std::string_view stream) const override { return source_.has_recorded(stream); }
  bool is_replay() const override { return source_.is_replay(); }
  std::optional<Time> fixed_time(StreamId stream, Time now) override {
    return source_.fixed_time(stream, now);
  }
  bool reserve(StreamId stream, Time from, Time until) override {
    return source_.reserve(stream, from, until);
  }
  void note_time(StreamId stream, Time now) override;

  std::size_t draws() const { return draws_; }
  // Call once. Gives the streams that were drawn from, in order of name.
  Tapes take();

 private:
  struct Track {
    Tape tape;
    bool marked = false;          // the next draw starts a step
    std::size_t step = SIZE_MAX;  // where the latest step starts
  };

  ChoiceSource& source_;
  std::optional<std::uint64_t> seed_;
  Table<StreamId, Track> tracks_;
  Tapes tapes_;
  std::map<std::string, LabelId, std::less<>> label_ids_;
  std::size_t draws_ = 0;
};

}  // namespace levelsim
