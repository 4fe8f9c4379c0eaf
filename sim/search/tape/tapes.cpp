#include "sim/search/tape/tapes.h"

#include <algorithm>

namespace levelsim {

bool Tape::has_steps() const { return std::ranges::any_of(draws, &Draw::starts_step); }

std::size_t Tape::live_size() const {
  std::size_t size = draws.size();
  while (size > 0 && draws[size - 1].value == 0) --size;
  return size;
}

const Tape* Tapes::find(std::string_view stream) const {
  const auto found = std::ranges::find(streams, stream, &Tape::stream);
  return found == streams.end() ? nullptr : &*found;
}

std::size_t Tapes::draws() const {
  std::size_t total = 0;
  for (const Tape& tape : streams) total += tape.draws.size();
  return total;
}

LabelId label_in(Tapes& tapes, std::string_view text) {
  for (const LabelId id : tapes.labels.ids()) {
    if (tapes.labels[id] == text) return id;
  }
  return tapes.labels.add(std::string(text));
}

void keep_prefix(Tapes& tapes, std::size_t draws) {
  for (Tape& tape : tapes.streams) {
    std::erase_if(tape.draws, [&](const Draw& draw) { return draw.order >= draws; });
  }
}

}  // namespace levelsim
