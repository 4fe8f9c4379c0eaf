#pragma once

#include <functional>
#include <map>

#include "sim/search/tape/tapes.h"

namespace levelsim {

// Passes each question on to another source, and writes the answer down.
class Recorder final : public ChoiceSource {
 public:
  explicit Recorder(ChoiceSource& source) : source_(source) {}

  StreamId stream(std::string_view name) override;
  std::uint64_t answer(const Question& question) override;
  void mark_step(StreamId stream) override;

  // Call once. Gives the streams that were drawn from, in order of name.
  Tapes take();

 private:
  struct Track {
    Tape tape;
    bool marked = false;  // the next draw starts a step
  };

  ChoiceSource& source_;
  Table<StreamId, Track> tracks_;
  Tapes tapes_;
  std::map<std::string, LabelId, std::less<>> label_ids_;
  std::size_t draws_ = 0;
};

}  // namespace levelsim
