#pragma once

// Each pass offers one kind of edit of one stream, for as long as that helps.

#include "sim/search/shrink/attempts.h"

namespace levelsim {

void empty_stream(Attempts& attempts, const std::string& stream);
void cut_tail(Attempts& attempts, const std::string& stream);
// Blocks of marked steps: alone, with what other streams drew meanwhile, or leaving their wait behind.
void delete_steps(Attempts& attempts, const std::string& stream);
// Blocks of adjacent draws, where no marks say what belongs together.
void delete_draws(Attempts& attempts, const std::string& stream);

// Keeps each draw in its place, as the draws of faults and jitter need.
void zero_draws(Attempts& attempts, const std::string& stream);
void lower_values(Attempts& attempts, const std::string& stream);
// Puts lower answers before higher ones of the same label.
void swap_values(Attempts& attempts, const std::string& stream);
// Hands the tape to an earlier stream of the same kind, as from the fourth player to the first.
void move_stream(Attempts& attempts, const std::string& stream);

// Whether a label comes twice with no mark between.
bool has_inner_loop(const Tape& tape);
// Removes the draws from `from` up to `to`, as far as there are any. A step that began there still begins.
void erase_draws(std::vector<Draw>& draws, std::size_t from, std::size_t to);

}  // namespace levelsim
