#pragma once

#include <array>

#include "levelsim/hash.h"
#include "levelsim/manager.h"

namespace levelsim::speed {

// A game at 60 frames a second around core's manager, with four players who walk without pause over the
// workload's grid. Whatever it is told to do is done by the next frame. It allocates only when it is made.
class Game {
 public:
  // What the game tells of a walk.
  enum class Moves : std::uint8_t { each_frame, whole_legs };

  Game(int side, Moves moves) : side_(side), moves_(moves), world_(grid(side)), atlas_(world_) {
    inputs_.reserve(256);
    commands_.reserve(256);
    for (std::size_t i = 0; i < legs_.size(); ++i) {
      legs_[i] = Leg::standing(random_point(), now_);
      inputs_.emplace_back(in::PlayerArriving{PlayerId(i), {open_world, legs_[i].to}, Arrival::join});
    }
  }

  // The manager's part of a frame.
  void update() { manager_->tick({now_, GameTime(now_.time_since_epoch())}, inputs_, commands_); }

  // The game's part, up to the next update.
  void play() {
    inputs_.clear();
    for (const Command& command : commands_) std::visit([this](const auto& which) { obey(which); }, command);
    commands_.clear();
    const Time before = now_;
    now_ += 16'666'667ns;
    if (admitted_ < legs_.size()) return;
    for (std::size_t i = 0; i < legs_.size(); ++i) walk(PlayerId(i), legs_[i], before);
  }

  std::int64_t loads() const { return loads_; }

 private:
  static World grid(int side) {
    World world;
    for (int y = 0; y < side * 100; y += 100) {
      for (int x = 0; x < side * 100; x += 100) {
        const Box bounds = Box::flat(x, y, x + 100, y + 100);
        const SceneId scene = world.scenes.add({.bounds = bounds, .counts = {2000}});
        world.volumes.add({.shape = bounds.grown(40), .scenes = {scene}});
      }
    }
    world.start = SceneId(0);
    world.streaming.activation = {Slicing::Mode::per_frame, 200};
    world.streaming.teardown = Slicing{};
    return world;
  }

  Point random_point() {
    const auto coordinate = [this] { return static_cast<double>(hash_with(0, ++draws_) % (side_ * 100UL)); };
    return {coordinate(), coordinate()};
  }

  void walk(PlayerId player, Leg& leg, Time before) {
    constexpr Duration per_metre = 125ms;
    const Point was = leg.at(before);
    const bool turns = leg.end <= before;
    if (turns) {
      const Point to = random_point();
      leg = {was, to, before, before + per_metre * rounded(length(to - was))};
    }
    if (moves_ == Moves::each_frame) {
      inputs_.emplace_back(in::PlayerMoved{player, open_world, {was, leg.at(now_), before, now_}});
    } else if (turns) {
      inputs_.emplace_back(in::PlayerMoved{player, open_world, leg});
    }
  }

  void obey(const cmd::Admit& /*admit*/) { ++admitted_; }
  void obey(const cmd::Read& read) {
    ++loads_;
    inputs_.emplace_back(in::ReadEnded{read.scene, true});
  }
  void obey(const cmd::Work& work) { inputs_.emplace_back(in::WorkDone{work.scene, work.step, work.counts}); }
  void obey(const cmd::Unload& unload) { inputs_.emplace_back(in::SceneUnloaded{unload.scene}); }
  template <class Other>
  void obey(const Other& /*command*/) {}

  int side_;
  Moves moves_;
  World world_;
  Atlas atlas_;
  std::unique_ptr<Driver> manager_ = make_manager(atlas_);
  std::vector<Input> inputs_;
  Commands commands_;
  std::array<Leg, 4> legs_;
  Time now_;
  std::size_t admitted_ = 0;
  std::uint64_t draws_ = 0;
  std::int64_t loads_ = 0;
};

}  // namespace levelsim::speed
