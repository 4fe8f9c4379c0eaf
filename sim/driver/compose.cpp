#include "sim/driver/compose.h"

#include <map>
#include <set>

#include "levelsim/manager.h"

namespace levelsim::foreign {
namespace {

// States needs for a driver that states none. The world holds each scene from its read to its unload, so that
// no scene is taken for a leak. An arriving player needs the scenes on their way in, and so waits for them as
// it would behind a fade-in.
class ImpliedReasons final : public Driver {
 public:
  ImpliedReasons(std::unique_ptr<Driver> driver, const DriverHost& host)
      : driver_(std::move(driver)), host_(host) {}

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    said_.clear();
    Wake wake = driver_->tick(tick, inputs, said_);
    if (host_.gives_reasons) {
      while (!held_.empty()) release(*held_.begin(), commands);
      while (!coming_.empty()) release(coming_.begin()->first, commands);
      commands.insert(commands.end(), said_.begin(), said_.end());
      return wake;
    }

    for (const Input& input : inputs) {
      const auto* ended = std::get_if<in::ReadEnded>(&input);
      if (ended != nullptr && !ended->ok) release(ended->scene, commands);
    }
    for (const Command& command : said_) {
      std::visit([&](const auto& what) { explain(what, tick.now, commands); }, command);
      commands.push_back(command);
    }
    for (auto next = coming_.begin(); next != coming_.end();) {
      const SceneId scene = next->first;
      const Coming& coming = (next++)->second;
      const bool is_loading = host_.view.state(scene) == SceneState::loading;
      if (!is_loading && coming.touched != tick.now) {
        stop_awaiting(scene, commands);
        continue;
      }
      await(scene, commands);
      // The wait ends in the next frame unless the driver touches the scene again.
      if (!is_loading && !coming.awaited_by.empty()) wake = {};
    }
    return wake;
  }

 private:
  struct Coming {
    Time touched;
    std::set<PlayerId> awaited_by;
  };

  void explain(const cmd::Read& read, Time now, Commands& commands) {
    coming_[read.scene].touched = now;
    await(read.scene, commands);
    // Core holds these scenes under the same holder.
    const bool from_boot = host_.world.scenes[read.scene].persistent || host_.world.streaming.load_everything;
    if (from_boot && host_.asked.greatest(read.scene) != Want::none) return;
    if (held_.insert(read.scene).second) commands.emplace_back(cmd::Need{read.scene, {}, Want::kept});
  }
  void explain(const cmd::Work& work, Time now, Commands& /*commands*/) {
    if (work.step != Step::tear_down && host_.view.state(work.scene) != SceneState::active)
      coming_[work.scene].touched = now;
  }
  void explain(const cmd::Unload& unload, Time /*now*/, Commands& commands) {
    release(unload.scene, commands);
  }
  void explain(const cmd::CancelRead& cancel, Time /*now*/, Commands& commands) {
    if (host_.world.engine.cancels_loads && !host_.view.is_in_memory(cancel.scene))
      release(cancel.scene, commands);
  }
  template <class Other>
  void explain(const Other& /*other*/, Time /*now*/, Commands& /*commands*/) {}

  void await(SceneId scene, Commands& commands) {
    const auto& players = host_.view.players();
    for (const PlayerId id : players.ids()) {
      if (players[id].state == GameView::Whereabouts::arriving && coming_[scene].awaited_by.insert(id).second)
        commands.emplace_back(cmd::Need{scene, {Holder::Kind::player, id.index()}, Want::active});
    }
  }

  void stop_awaiting(SceneId scene, Commands& commands) {
    for (const PlayerId id : coming_[scene].awaited_by)
      commands.emplace_back(cmd::Need{scene, {Holder::Kind::player, id.index()}, Want::none});
    coming_.erase(scene);
  }

  void release(SceneId scene, Commands& commands) {
    stop_awaiting(scene, commands);
    if (held_.erase(scene) > 0) commands.emplace_back(cmd::Need{scene, {}, Want::none});
  }

  std::unique_ptr<Driver> driver_;
  const DriverHost& host_;
  Commands said_;
  std::set<SceneId> held_;
  std::map<SceneId, Coming> coming_;
};

}  // namespace

std::unique_ptr<Driver> compose_with_core(std::unique_ptr<Driver> driver, DriverScope scope,
                                          const DriverHost& host) {
  if (scope == DriverScope::transitions)
    return make_manager_with(host.atlas, ExternalTransitions{std::move(driver)});
  driver = std::make_unique<ImpliedReasons>(std::move(driver), host);
  if (scope == DriverScope::streaming) {
    const auto scene_state = [&host](SceneId scene) { return host.view.state(scene); };
    return make_manager_with(host.atlas, ExternalStreaming{std::move(driver), scene_state});
  }
  if (scope == DriverScope::whole)
    return make_manager_with(host.atlas, ExternalStreamingAndTransitions{std::move(driver)});
  return driver;
}

}  // namespace levelsim::foreign
