#include "save/persistence.h"
#include "sim/driver/compose/compose.h"

namespace levelsim::foreign {
namespace {

class CoreSaves final : public Driver {
 public:
  CoreSaves(std::unique_ptr<Driver> driver, const Desk& desk)
      : driver_(std::move(driver)), persistence_(desk.world) {}

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    core::Turn turn(tick, commands);
    persistence_.begin_tick();
    to_driver_.clear();
    for (const Input& input : inputs) {
      if (const auto* unloaded = std::get_if<in::SceneUnloaded>(&input)) close(unloaded->scene);
      if (const auto* ended = std::get_if<in::ReadEnded>(&input); ended != nullptr && !ended->ok)
        close(ended->scene);
      if (!std::visit([&](const auto& what) { return hand_to(persistence_, what, turn); }, input))
        to_driver_.push_back(input);
    }
    persistence_.update(turn);

    said_.clear();
    const Wake wake = driver_->tick(tick, to_driver_, said_);
    for (const Command& command : said_) {
      const auto* work = std::get_if<cmd::Work>(&command);
      if (work != nullptr && work->step != Step::tear_down && !persistence_.is_open(work->scene))
        persistence_.scene_opens(work->scene, turn);
      if (const auto* reset = std::get_if<cmd::ResetScene>(&command)) {
        persistence_.reset(reset->scene, turn);
      } else {
        commands.push_back(command);
      }
    }
    return sooner(wake, turn.wake());
  }

 private:
  void close(SceneId scene) {
    if (persistence_.is_open(scene)) persistence_.scene_closed(scene);
  }

  std::unique_ptr<Driver> driver_;
  core::Persistence persistence_;
  std::vector<Input> to_driver_;
  Commands said_;
};

}  // namespace

std::unique_ptr<Driver> with_core_saves(std::unique_ptr<Driver> driver, const Desk& desk) {
  return std::make_unique<CoreSaves>(std::move(driver), desk);
}

}  // namespace levelsim::foreign
