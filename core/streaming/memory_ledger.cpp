#include "levelsim/memory_ledger.h"

namespace levelsim {

MemoryLedger::MemoryLedger(const World& world)
    : world_(world), assets_(world.assets.size()), uncollected_(world.scenes.size()) {}

Bytes MemoryLedger::cost_of(SceneId scene) const {
  Bytes cost = uncollected_[scene] ? Bytes{} : world_.scenes[scene].memory;
  for (const AssetId asset : world_.scenes[scene].assets) {
    if (assets_[asset].users == 0 && !assets_[asset].arrived) cost += world_.assets[asset].memory;
  }
  return cost;
}

void MemoryLedger::claim(SceneId scene) {
  used_ += cost_of(scene);
  if (uncollected_[scene]) --garbage_;
  uncollected_[scene] = false;
  for (const AssetId asset : world_.scenes[scene].assets) {
    if (assets_[asset].users++ == 0 && assets_[asset].arrived) --garbage_;
  }
}

void MemoryLedger::arrive(SceneId scene) {
  for (const AssetId asset : world_.scenes[scene].assets) assets_[asset].arrived = true;
}

void MemoryLedger::release(SceneId scene, bool was_loaded) {
  const EngineRules::Garbage rule = world_.engine.garbage;
  if (was_loaded && rule == EngineRules::Garbage::scenes) {
    uncollected_[scene] = true;
    ++garbage_;
    if (std::ranges::find(dropped_, scene) == dropped_.end()) dropped_.push_back(scene);
  } else {
    used_ -= world_.scenes[scene].memory;
  }
  for (const AssetId asset : world_.scenes[scene].assets) {
    AssetUse& use = assets_[asset];
    if (--use.users > 0) continue;
    if (use.arrived && rule != EngineRules::Garbage::nothing) {
      ++garbage_;
      if (std::ranges::find(orphans_, asset) == orphans_.end()) orphans_.push_back(asset);
    } else {
      use.arrived = false;
      used_ -= world_.assets[asset].memory;
    }
  }
}

Bytes MemoryLedger::sweep() {
  Bytes freed;
  for (const SceneId scene : dropped_) {
    if (uncollected_[scene]) freed += world_.scenes[scene].memory;
    uncollected_[scene] = false;
  }
  for (const AssetId asset : orphans_) {
    if (assets_[asset].users > 0) continue;
    assets_[asset].arrived = false;
    freed += world_.assets[asset].memory;
  }
  dropped_.clear();
  orphans_.clear();
  garbage_ = 0;
  used_ -= freed;
  return freed;
}

}  // namespace levelsim
