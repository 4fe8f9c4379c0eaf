#include "sim/bound/sweeps.h"

namespace levelsim::bound {
namespace {

bool can_be_pressed(const Setup& setup, const Conduct& conduct) {
  const std::optional<double>& pressure = setup.world.streaming.sweep.pressure;
  if (!pressure || !setup.platform.memory) return false;
  Bytes all;
  for (const Scene& scene : setup.world.scenes) all += scene.memory;
  for (const Asset& asset : setup.world.assets) all += asset.memory;
  return conduct.faults[Fault::memory_pressure] ||
         static_cast<double>(all.count) >= *pressure * static_cast<double>(setup.platform.memory->count);
}

}  // namespace

Sweeps::Sweeps(const Setup& setup, const Conduct& conduct) : setup_(setup) {
  if (setup.platform.costs.sweep == 0s) return;
  using Garbage = EngineRules::Garbage;
  const World& world = setup.world;
  const SweepPolicy& policy = world.streaming.sweep;
  const bool unloads = !world.streaming.load_everything;
  const bool garbage = world.engine.garbage == Garbage::scenes ||
                       (world.engine.garbage == Garbage::assets && !world.assets.empty());
  after_unload_ = unloads && policy.after_unload;
  when_quiet_ = unloads && garbage && policy.quiet;
  at_any_time_ =
      policy.every || (when_quiet_ && *policy.quiet == 0s) || (garbage && can_be_pressed(setup, conduct));
}

// The scene whose unload called for the sweep is gone, unless a stall has brought it back.
Bill Sweeps::price_after_unload(const Situation& situation, const Extras& extras) const {
  constexpr std::ptrdiff_t most_to_try = 64;
  const auto can_go = [](const Role& role) { return role.falls || (role.loads && !role.rises); };
  const std::ptrdiff_t count = std::ranges::count_if(situation.roles, can_go);
  if (count == 0) return {};
  if (count > most_to_try || std::ranges::any_of(situation.roles, stalls))
    return price_frame(setup_, situation, extras);
  Bill dearest;
  for (std::size_t gone = 0; gone < situation.roles.size(); ++gone) {
    if (!can_go(situation.roles[gone])) continue;
    Situation after = situation;
    after.roles[gone].gone = true;
    dearest = std::max(dearest, price_frame(setup_, after, extras));
  }
  return dearest;
}

Bill Sweeps::price_dearest(const Situation& situation, const std::optional<Window>& window) const {
  Bill dearest = price_frame(setup_, situation, {at_any_time_, window});
  if (at_any_time_) return dearest;
  if (after_unload_) dearest = std::max(dearest, price_after_unload(situation, {true, window}));
  if (when_quiet_) {
    Situation quiet = situation;
    for (Role& role : quiet.roles) role.loads = role.rises = role.falls = false;
    dearest = std::max(dearest, price_frame(setup_, quiet, {true, window}));
  }
  return dearest;
}

}  // namespace levelsim::bound
