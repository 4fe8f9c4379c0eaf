#pragma once

#include "sim/search/tape/tape_player.h"

namespace levelsim {

// A recorded run, and the point in it that made it worth keeping.
struct Parent {
  const Tapes& tapes;
  std::size_t focus;  // how many draws had been made by then
};

struct Mutant {
  Tapes tapes;
  bool goes_on = true;  // at random once the tapes are used up; else it ends as tamely as it can
};

// A variation of `parent`, most often in the draws shortly before its focus. It may take steps from `donor`.
Mutant mutate(const Parent& parent, const Parent& donor, Generator& dice);

// Drops the draws made long after `focus`, which did not help and take time to play.
void cut_after_focus(Tapes& tapes, std::size_t focus);
// Adds the label if it is missing.
LabelId label_in(Tapes& tapes, const std::string& text);

}  // namespace levelsim
