#pragma once

#include <map>
#include <set>
#include <utility>

#include "levelsim/manager.h"

namespace levelsim {

// The least that a game must do to run the manager. Every command is carried out by the next frame.
class InstantHost {
 public:
  explicit InstantHost(World description)
      : world(std::move(description)), atlas(world), manager_(make_manager(atlas)) {}

  void tell(const Input& input) { inbox_.push_back(input); }

  Commands frame() {
    const std::vector<Input> inputs = std::exchange(inbox_, {});
    Commands commands;
    wake = manager_->tick({now, GameTime(now.time_since_epoch())}, inputs, commands);
    for (const Command& command : commands) std::visit([this](const auto& which) { obey(which); }, command);
    now += 20ms;
    return commands;
  }

  void settle() {
    do {
      frame();
      if (inbox_.empty() && wake.at != never) now = std::max(now, wake.at);
    } while (!inbox_.empty() || wake.at != never);
  }

  const World world;
  const Atlas atlas;
  Time now;
  Wake wake;
  std::multiset<SceneId> copies;
  std::map<SceneId, std::set<std::pair<Holder::Kind, std::uint32_t>>> holders;

 private:
  void obey(const cmd::Need& need) {
    if (need.want != Want::none) {
      holders[need.scene].emplace(need.holder.kind, need.holder.index);
    } else if (holders[need.scene].erase({need.holder.kind, need.holder.index}) > 0 &&
               holders[need.scene].empty()) {
      holders.erase(need.scene);
    }
  }
  void obey(const cmd::Read& read) {
    copies.insert(read.scene);
    tell(in::ReadEnded{read.scene, true});
  }
  void obey(const cmd::Work& work) { tell(in::WorkDone{work.scene, work.step, work.counts}); }
  void obey(const cmd::Unload& unload) {
    copies.erase(copies.find(unload.scene));
    tell(in::SceneUnloaded{unload.scene});
  }
  template <class Other>
  void obey(const Other& /*command*/) {}

  std::unique_ptr<Driver> manager_;
  std::vector<Input> inbox_;
};

// Rooms of 100 by 20 in a row along x, starting in the first.
inline World row_of_rooms(int count) {
  World world;
  for (int i = 0; i < count; ++i) {
    world.scenes.add({.name = "room" + std::to_string(i),
                      .bounds = Box::flat(i * 100, 0, i * 100 + 100, 20),
                      .counts = {100}});
  }
  world.start = SceneId(0);
  return world;
}

template <class Kind>
std::vector<Kind> only(const Commands& commands) {
  std::vector<Kind> found;
  for (const Command& command : commands) {
    if (const Kind* kind = std::get_if<Kind>(&command)) found.push_back(*kind);
  }
  return found;
}

}  // namespace levelsim
