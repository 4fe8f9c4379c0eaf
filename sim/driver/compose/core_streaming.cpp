#include "players/tracker.h"
#include "sim/driver/compose/compose.h"

namespace levelsim::foreign {
namespace {

class CoreStreaming final : public Driver, private core::Streamer::Client {
 public:
  CoreStreaming(std::unique_ptr<Driver> transitions, const Desk& desk)
      : transitions_(std::move(transitions)),
        world_(desk.world),
        offsets_(world_.spaces.size()),
        streamer_(world_, *this),
        tracker_(desk.atlas, offsets_, streamer_) {}

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    core::Turn turn(tick, commands);
    now_ = tick.now;
    if (!has_booted_) boot(turn);
    to_driver_.clear();
    for (const Input& input : inputs) {
      std::visit([&](const auto& what) { hear(what, turn); }, input);
      if (!is_one_of<in::ScriptNeeds>(input)) to_driver_.push_back(input);
    }
    tracker_.update(turn);
    if (tracker_.has_anyone_joined()) release_start(turn);

    said_.clear();
    const Wake wake = transitions_->tick(tick, to_driver_, said_);
    for (const Command& command : said_) take(command, turn);
    streamer_.update(turn);
    return sooner(wake, turn.wake());
  }

 private:
  // A level is the driver's to bring, even the first.
  void boot(core::Turn& turn) {
    has_booted_ = true;
    holds_start_ = !world_.start_level();
    if (holds_start_) streamer_.need(world_.start, {Holder::Kind::start}, Want::active, false, turn);
    for (const SceneId scene : world_.scenes.ids()) {
      const Want want = world_.scenes[scene].persistent    ? Want::active
                        : world_.streaming.load_everything ? Want::loaded
                                                           : Want::none;
      if (want != Want::none) streamer_.need(scene, {Holder::Kind::world}, want, false, turn);
    }
  }

  void release_start(core::Turn& turn) {
    if (holds_start_) streamer_.need(world_.start, {Holder::Kind::start}, Want::none, false, turn);
    holds_start_ = false;
  }

  void hear(const in::ScriptNeeds& needs, core::Turn& turn) {
    streamer_.need(needs.scene, {Holder::Kind::script, needs.script}, needs.want, needs.blocking, turn);
  }
  template <class What>
  void hear(const What& input, core::Turn& turn) {
    hand_to(streamer_, input, turn);
    hand_to(tracker_, input, turn);
  }

  void take(const Command& command, core::Turn& turn) {
    if (const auto* need = std::get_if<cmd::Need>(&command))
      return streamer_.need(need->scene, need->holder, need->want, false, turn);
    if (const auto* place = std::get_if<cmd::PlaceLevel>(&command))
      offsets_[world_.levels[place->level].space] = place->offset;
    if (is_one_of<cmd::EnterLevel>(command)) release_start(turn);
    turn.commands.push_back(command);
  }

  double distance_to(SceneId scene) const override { return tracker_.distance_to(scene, now_); }
  // Core's saves stand around this part, and see both for themselves.
  void scene_opens(SceneId /*scene*/, core::Turn& /*turn*/) override {}
  void scene_closed(SceneId /*scene*/) override {}

  std::unique_ptr<Driver> transitions_;
  const World& world_;
  core::Offsets offsets_;
  core::Streamer streamer_;
  core::Tracker tracker_;
  std::vector<Input> to_driver_;
  Commands said_;
  Time now_;
  bool has_booted_ = false, holds_start_ = false;
};

}  // namespace

std::unique_ptr<Driver> with_core_streaming(std::unique_ptr<Driver> transitions, const Desk& desk) {
  return std::make_unique<CoreStreaming>(std::move(transitions), desk);
}

}  // namespace levelsim::foreign
