#include "sim/runtime/interrupter.h"

#include <utility>

namespace levelsim {

Interrupter::Interrupter(Context& context, Simulation& simulation)
    : context_(context), simulation_(simulation) {
  if (context.options.interrupts != Interrupts{}) stream_ = context.choices.stream("interrupt");
}

// Only where the game could go from here.
std::vector<LevelId> Interrupter::destinations() const {
  if (const LevelId current = simulation_.progress().level()) return context_.world.levels[current].next;
  std::vector<LevelId> all;
  for (const LevelId level : context_.world.levels.ids()) all.push_back(level);
  return all;
}

bool Interrupter::is_possible(Interrupt kind) const {
  return context_.options.interrupts[kind] && (kind != Interrupt::transition || !destinations().empty());
}

bool Interrupter::has_opening() const {
  const Phase phase = simulation_.progress().phase();
  return (is_transition(phase) || is_restart(phase)) && context_.stage != RunStage::closing &&
         std::ranges::any_of(all_of<Interrupt>(), [this](Interrupt kind) { return is_possible(kind); });
}

void Interrupter::ask() {
  ChoiceSource& choices = context_.choices;
  if (!is_poised() || choices.below(stream_, "now", 2) == 0) return;
  const StreamId stream = std::exchange(stream_, {});
  EnumMap<Interrupt, std::uint64_t> weights;
  for (const Interrupt kind : all_of<Interrupt>()) weights[kind] = is_possible(kind) ? 1 : 0;
  Requests& requests = simulation_.requests();
  switch (static_cast<Interrupt>(choices.weighted(stream, "with", weights.values))) {
    case Interrupt::restart: requests.restart(); break;
    case Interrupt::transition: {
      const std::vector<LevelId> levels = destinations();
      requests.transition(levels[choices.below(stream, "level", levels.size())]);
      break;
    }
    case Interrupt::save: requests.save("interrupt"); break;
    case Interrupt::power_cut: simulation_.cut_power(); break;
  }
}

}  // namespace levelsim
