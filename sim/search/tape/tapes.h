#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/model/choices.h"

namespace levelsim {

using LabelId = Id<struct LabelTag>;

struct Draw {
  std::uint64_t value = 0;
  LabelId label;             // none: it answers any question
  bool starts_step = false;  // a mark came before it
  // The fields below are known only in a recording, and are not needed to play it.
  std::uint64_t count = 0;  // of possible answers
  std::size_t order = 0;    // among the draws of all streams
  Time acts_at = never;     // of a step's first draw: when the step acted, if the run said so
};

struct Tape {
  std::string stream;
  std::vector<Draw> draws;

  bool has_steps() const;
  // The draws up to the last answer that is not zero. A TapePlayer gives the remaining zeros anyway.
  std::size_t live_size() const;
};

// Every choice of one run.
struct Tapes {
  Table<LabelId, std::string> labels;
  std::vector<Tape> streams;
  std::optional<std::uint64_t> seed;  // in place of the streams, of a run too long to write down

  const Tape* find(std::string_view stream) const;  // or null
  std::size_t draws() const;
};

// Adds the label if it is missing.
LabelId label_in(Tapes& tapes, std::string_view text);

// Drops all but the first `draws` draws of a recording.
void keep_prefix(Tapes& tapes, std::size_t draws);

}  // namespace levelsim
