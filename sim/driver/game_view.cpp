#include "sim/driver/game_view.h"

#include <utility>

namespace levelsim::foreign {

GameView::GameView(const World& world)
    : world_(world), scenes_(world.scenes.size()), offsets_(world.spaces.size()) {
  for (const Volume& volume : world.volumes) enabled_.add(volume.enabled);
}

void GameView::hear(const Tick& tick, std::span<const Input> inputs) {
  now_ = tick.now;
  for (const Input& input : inputs) std::visit([this](const auto& what) { on(what); }, input);
  for (const SceneId scene : read_again_) scenes_[scene].read_again = false;
  read_again_.clear();
  place_all();
}

void GameView::move_to(Time now) {
  const Time before = std::exchange(now_, now);
  for (Player& player : players_) {
    if (player.leg.end > before) place(player);
  }
}

void GameView::place(Player& player) {
  player.authored = player.leg.at(now_) - offsets_[player.space];
  player.moves = ++moves_;
}

void GameView::place_all() {
  for (Player& player : players_) place(player);
  while (distances_.size() < players_.size()) distances_.add({});
}

void GameView::note(std::span<const Command> commands) {
  for (const Command& command : commands) std::visit([this](const auto& what) { on(what); }, command);
  if (!commands.empty()) place_all();
}

bool GameView::is_in_memory(SceneId scene) const {
  return state(scene) >= SceneState::loaded && state(scene) <= SceneState::deactivating;
}

double GameView::measure(PlayerId player, SceneId scene) const {
  const Scene& description = world_.scenes[scene];
  const Player& who = players_[player];
  if (who.state == Whereabouts::absent || who.space != description.space || !description.bounds)
    return infinity;
  const Box& box = *description.bounds;
  const auto gap = [](double at, double low, double high) { return std::min(std::max(at, low), high) - at; };
  const Point& at = who.authored;
  return length(
      {gap(at.x, box.min.x, box.max.x), gap(at.y, box.min.y, box.max.y), gap(at.z, box.min.z, box.max.z)});
}

bool GameView::is_in_volume(PlayerId player, VolumeId volume) const {
  const Volume& description = world_.volumes[volume];
  const Player& who = players_[player];
  return who.state != Whereabouts::absent && who.space == description.space && enabled_[volume] &&
         !description.preview_only && contains(description.shape, authored(player) + who.viewpoint);
}

void GameView::on(const in::PlayerArriving& input) {
  Player& player = players_.grow_to(input.player);
  player = {Whereabouts::arriving, input.place.space, Leg::standing(input.place.point, now_),
            player.viewpoint};
}

void GameView::on(const in::PlayerMoved& input) {
  Player& player = players_.grow_to(input.player);
  player.space = input.space;
  player.leg = input.leg;
}

void GameView::on(const in::ReadEnded& input) {
  scenes_[input.scene] = {input.ok ? SceneState::loaded : SceneState::unloaded};
}

void GameView::on(const in::WorkDone& input) {
  Copy& copy = scenes_[input.scene];
  if (input.step == Step::tear_down) {
    copy.on = copy.on - input.counts;
    copy.state = copy.on.empty() && !copy.unload_requested ? SceneState::loaded : SceneState::deactivating;
    return;
  }
  if (input.step == Step::activate) copy.on = copy.on + input.counts;
  if (copy.unload_requested) return;
  const bool whole = input.step == Step::activate && copy.on == world_.scenes[input.scene].counts;
  copy.state = whole ? SceneState::active : SceneState::activating;
}

void GameView::on(const in::SceneUnloaded& input) {
  Copy& copy = scenes_[input.scene];
  copy = {copy.read_again ? SceneState::loading : SceneState::unloaded};
}

void GameView::change_state(SceneId scene, SceneState state) {
  if (std::exchange(scenes_[scene].state, state) != state) ++revision_;
}

void GameView::on(const cmd::Read& command) {
  Copy& copy = scenes_[command.scene];
  if (copy.unload_requested) {
    copy.read_again = true;
    read_again_.push_back(command.scene);
  } else if (!is_in_memory(command.scene)) {
    change_state(command.scene, SceneState::loading);
  }
}

void GameView::on(const cmd::CancelRead& command) {
  if (state(command.scene) == SceneState::loading && world_.engine.cancels_loads)
    change_state(command.scene, SceneState::unloaded);
}

void GameView::on(const cmd::GiveUp& command) {
  if (state(command.scene) == SceneState::unloaded) change_state(command.scene, SceneState::failed);
}

void GameView::on(const cmd::Unload& command) {
  change_state(command.scene, SceneState::deactivating);
  scenes_[command.scene].unload_requested = true;
}

void GameView::on(const cmd::Admit& command) {
  Player& player = players_.grow_to(command.player);
  if (player.state != Whereabouts::arriving) return;
  player.state = Whereabouts::present;
  ++revision_;
}

void GameView::on(const cmd::PlaceLevel& command) {
  offsets_[world_.levels[command.level].space] = command.offset;
  ++revision_;
}

}  // namespace levelsim::foreign
