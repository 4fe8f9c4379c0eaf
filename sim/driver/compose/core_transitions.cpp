// A whole core runs beside the driver, but its commands on scenes never reach the host. It is told that each
// has been carried out once the driver has brought the scene to that state.

#include <map>

#include "levelsim/manager.h"
#include "sim/driver/compose/compose.h"

namespace levelsim::foreign {
namespace {

// Above the number of any of the scenario's own scripts.
std::uint32_t script_for(Holder holder) {
  constexpr std::uint32_t kind_shift = 24, first = 0x8000'0000;
  return first | static_cast<std::uint32_t>(holder.kind) << kind_shift | holder.index;
}

class CoreTransitions final : public Driver {
 public:
  CoreTransitions(std::unique_ptr<Driver> streaming, const Atlas& bare, const Desk& desk)
      : streaming_(std::move(streaming)), core_(make_manager(bare)), desk_(desk) {}

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    to_core_.clear();
    to_driver_.clear();
    for (const Input& input : inputs) route(input, commands);
    answer_orders();

    said_.clear();
    const Wake core_wake = core_->tick(tick, to_core_, said_);
    for (const Command& command : said_) take(command, commands);

    said_.clear();
    const Wake wake = streaming_->tick(tick, to_driver_, said_);
    for (const Command& command : said_) {
      const auto* need = std::get_if<cmd::Need>(&command);
      if (need == nullptr || need->holder.kind != Holder::Kind::script) commands.push_back(command);
    }
    const auto is_due = [this](const auto& order) { return answer_to(order.second).has_value(); };
    return std::ranges::any_of(orders_, is_due) ? Wake{} : sooner(core_wake, wake);
  }

 private:
  void route(const Input& input, Commands& commands) {
    using namespace in;
    const bool of_scenes = is_one_of<ReadEnded, WorkDone, SceneUnloaded, VolumeSwitched, ScriptNeeds>(input);
    if (!of_scenes) to_core_.push_back(input);
    if (of_scenes || is_one_of<PlayerArriving, PlayerMoved, ViewpointMoved, PlayerLeft>(input))
      to_driver_.push_back(input);
    if (const auto* needs = std::get_if<ScriptNeeds>(&input))
      commands.emplace_back(cmd::Need{needs->scene, {Holder::Kind::script, needs->script}, needs->want});
  }

  void take(const Command& command, Commands& commands) {
    using namespace cmd;
    if (const auto* need = std::get_if<Need>(&command)) {
      wants_.note(*need);
      // Core needs a player's ground only to admit it. What a player is given is the driver's affair.
      if (need->holder.kind == Holder::Kind::player) return;
      to_driver_.emplace_back(in::ScriptNeeds{script_for(need->holder), need->scene, need->want, false});
    } else if (is_one_of<Read, Work, Unload, CancelRead>(command)) {
      std::visit([&](const auto& what) { note_order(what); }, command);
      return;
    } else if (is_one_of<AwaitRead, GiveUp, Sweep, VolumeTests>(command) ||
               (is_one_of<ResetScene>(command) && !is_in_a_level_)) {
      return;
    }
    commands.push_back(command);
    is_in_a_level_ = is_in_a_level_ || is_one_of<EnterLevel>(command);
    const auto* announce = std::get_if<Announce>(&command);
    if (announce != nullptr && announce->phase == Phase::restart_main && !is_in_a_level_) reset_all(commands);
  }

  template <class What>
  void note_order(const What& order) {
    if constexpr (requires { order.scene; }) orders_.insert_or_assign(order.scene, order);
    if constexpr (std::is_same_v<What, cmd::CancelRead>) orders_.erase(order.scene);
  }

  // Core would reset only the scenes that it knows of.
  void reset_all(Commands& commands) const {
    for (const SceneId scene : desk_.world.scenes.ids()) {
      if (desk_.view.is_in_memory(scene) && desk_.view.state(scene) != SceneState::loaded)
        commands.emplace_back(cmd::ResetScene{scene});
    }
  }

  void answer_orders() {
    std::erase_if(orders_, [this](const auto& order) {
      const std::optional<Input> answer = answer_to(order.second);
      if (answer) to_core_.push_back(*answer);
      return answer || is_one_of<cmd::Work>(order.second);  // work is ordered anew in each tick
    });
  }

  std::optional<Input> answer_to(const Command& order) const {
    const GameView& view = desk_.view;
    if (const auto* read = std::get_if<cmd::Read>(&order)) {
      const SceneState state = view.state(read->scene);
      // Not sooner, or core would ask for a tick in every frame until the scene is active.
      const bool is_there = wants_.greatest(read->scene) == Want::active
                                ? state == SceneState::active
                                : view.is_in_memory(read->scene) && state != SceneState::deactivating;
      if (is_there || state == SceneState::failed) return in::ReadEnded{read->scene, is_there};
    } else if (const auto* work = std::get_if<cmd::Work>(&order)) {
      if (work->step != Step::activate || view.state(work->scene) == SceneState::active)
        return in::WorkDone{work->scene, work->step, work->counts};
    } else if (const SceneId scene = std::get<cmd::Unload>(order).scene; !is_awaited_to_go(scene)) {
      return in::SceneUnloaded{scene};
    }
    return std::nullopt;
  }

  // A transition ends once the old level is gone, but for what someone else holds. A driver that gives no
  // reasons holds all that it has not begun to unload.
  bool is_awaited_to_go(SceneId scene) const {
    if (!desk_.gives_reasons && desk_.view.state(scene) != SceneState::deactivating) return false;
    return desk_.world.scenes[scene].level && desk_.view.is_in_memory(scene) &&
           std::max({wants_.greatest(scene), desk_.asked.greatest(scene), desk_.reasons.greatest(scene)}) ==
               Want::none;
  }

  std::unique_ptr<Driver> streaming_, core_;
  const Desk& desk_;
  NeedBook wants_;                     // core's
  std::map<SceneId, Command> orders_;  // core's, that have yet to be answered
  std::vector<Input> to_core_, to_driver_;
  Commands said_;
  bool is_in_a_level_ = false;
};

}  // namespace

World without_streaming(World world) {
  world.volumes = {};
  world.switchers = {};
  world.objects = {};
  world.engine = {};
  world.streaming = {.unload = {.time = 0s},
                     .neighbours = {},
                     .load_everything = world.streaming.load_everything,
                     .retries = 0};
  world.guards.make_room = false;
  for (Scene& scene : world.scenes) {
    scene.unload.reset();
    scene.blocking = false;
  }
  return world;
}

std::unique_ptr<Driver> with_core_transitions(std::unique_ptr<Driver> streaming, const Atlas& bare,
                                              const Desk& desk) {
  return std::make_unique<CoreTransitions>(std::move(streaming), bare, desk);
}

}  // namespace levelsim::foreign
