#pragma once

#include <cstdint>
#include <string_view>

namespace levelsim::script {

struct PatternSearch {
  std::size_t start = 0;
  std::int64_t matches = 1;  // it ends after this many
  std::int64_t steps_per_match = 0;
  bool can_anchor = true;  // false: a leading ^ is an ordinary character, as in gmatch
  bool plain = false;
};

// How much work a search for a Lua pattern takes, found by a rehearsal that gives up soon after `limit`.
// Lua's own matcher cannot be interrupted, so it runs only what was affordable here. It alone gives results,
// and errors for a malformed pattern.
std::int64_t pattern_steps(std::string_view subject, std::string_view pattern, const PatternSearch& search,
                           std::int64_t limit);

}  // namespace levelsim::script
