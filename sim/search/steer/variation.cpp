#include "sim/search/steer/variation.h"

#include <algorithm>

#include "sim/runtime/roam/roam.h"
#include "sim/search/magnitude.h"

namespace levelsim {

std::size_t recent_draw(std::size_t draws, Generator& generator) {
  return draws - 1 - any_magnitude(draws - 1, generator);
}

std::span<const Draw> step_around(const Tapes& tapes, std::size_t order) {
  for (const Tape& tape : tapes.streams) {
    auto first = std::ranges::lower_bound(tape.draws, order, {}, &Draw::order);
    if (first == tape.draws.end() || first->order != order) continue;
    if (!tape.has_steps()) return {first, 1};
    const auto end =
        std::find_if(first + 1, tape.draws.end(), [](const Draw& draw) { return draw.starts_step; });
    while (first != tape.draws.begin() && !first->starts_step) --first;
    return {first, end};
  }
  return {};
}

std::size_t draw_within(std::span<const Draw> step, Generator& generator) {
  constexpr std::uint64_t many = 16;
  std::vector<std::uint64_t> odds;
  for (const Draw& draw : step) odds.push_back(std::min(draw.count - 1, many));
  return step[generator.answer({.count = odds.size(), .weights = odds})].order;
}

void change_draw(Tapes& tapes, std::size_t order, Duration frame, Generator& generator) {
  constexpr std::uint64_t furthest = 15;  // frames
  for (Tape& tape : tapes.streams) {
    const auto draw = std::ranges::find(tape.draws, order, &Draw::order);
    if (draw == tape.draws.end()) continue;
    if (tapes.labels[draw->label] == fixed_time_label) {
      const std::uint64_t shift =
          (1 + any_magnitude(furthest, generator)) * static_cast<std::uint64_t>(frame / 1ms);
      draw->value =
          shift < draw->value && generator.below(2) == 0 ? draw->value - shift : draw->value + shift;
    } else {
      const std::uint64_t other = generator.below(draw->count - 1);
      draw->value = other < draw->value ? other : other + 1;
    }
  }
}

ActionOdds last_actions(const Tapes& tapes, std::size_t draws, std::size_t count) {
  std::map<std::size_t, std::uint64_t> actions;  // by their order
  for (const Tape& tape : tapes.streams) {
    for (const Draw& draw : tape.draws) {
      if (draw.order >= draws || draw.count != count_of<RoamAction> ||
          tapes.labels[draw.label] != action_label)
        continue;
      actions[draw.order] = draw.value;
      if (actions.size() > count) actions.erase(actions.begin());
    }
  }
  ActionOdds odds;
  for (const auto& [order, action] : actions) ++odds.values.at(action);
  return odds;
}

}  // namespace levelsim
