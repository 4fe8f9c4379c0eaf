#pragma once

#include "levelsim/port.h"
#include "levelsim/world.h"

namespace levelsim::foreign {

// The state of scenes and players, rebuilt from one machine's inputs and commands. It answers a driver's
// queries.
class GameView {
 public:
  enum class Whereabouts : std::uint8_t { absent, arriving, present };
  struct Player {
    Whereabouts state = Whereabouts::absent;
    SpaceId space = open_world;
    Leg leg;
    Point viewpoint;
    Point authored;          // where it is now, without its level's offset
    std::int64_t moves = 0;  // changes whenever its distances may have
  };

  explicit GameView(const World& world);

  void hear(const Tick& tick, std::span<const Input> inputs);
  // Enough for a tick that has no input, and follows no command.
  void move_to(Time now);
  void note(std::span<const Command> commands);
  // Counts the changes that commands have made to the answers. No input tells a driver of those.
  std::int64_t revision() const { return revision_; }

  SceneState state(SceneId scene) const { return scenes_[scene].state; }
  bool is_in_memory(SceneId scene) const;
  Counts switched_on(SceneId scene) const { return scenes_[scene].on; }

  const Table<PlayerId, Player>& players() const { return players_; }
  Point placed(PlayerId player) const { return players_[player].leg.at(now_); }
  Point authored(PlayerId player) const { return players_[player].authored; }
  // Drivers ask this for every player and scene in every frame, so the answers are kept until the player
  // moves.
  double distance(PlayerId player, SceneId scene) {
    Table<SceneId, KnownDistance>& all = distances_[player];
    KnownDistance& known = all.has(scene) ? all[scene] : all.grow_to(scene);
    if (known.move != players_[player].moves) known = {measure(player, scene), players_[player].moves};
    return known.distance;
  }
  bool is_in_volume(PlayerId player, VolumeId volume) const;

 private:
  struct Copy {
    SceneState state = SceneState::unloaded;
    Counts on;
    bool unload_requested = false;
    // The scene was read in the tick of its unload, which the engine may have ended at once.
    bool read_again = false;
  };

  struct KnownDistance {
    double distance = 0;
    std::int64_t move = -1;  // the player's `moves` when it was measured
  };

  double measure(PlayerId player, SceneId scene) const;
  void place(Player& player);
  void place_all();
  void change_state(SceneId scene, SceneState state);
  void on(const in::PlayerArriving& input);
  void on(const in::PlayerMoved& input);
  void on(const in::ViewpointMoved& input) { players_.grow_to(input.player).viewpoint = input.offset; }
  void on(const in::PlayerLeft& input) { players_.grow_to(input.player) = {}; }
  void on(const in::VolumeSwitched& input) { enabled_[input.volume] = input.enabled; }
  void on(const in::ReadEnded& input);
  void on(const in::WorkDone& input);
  void on(const in::SceneUnloaded& input);
  void on(const cmd::Read& command);
  void on(const cmd::CancelRead& command);
  void on(const cmd::GiveUp& command);
  void on(const cmd::Unload& command);
  void on(const cmd::Admit& command);
  void on(const cmd::PlaceLevel& command);
  template <class Other>
  void on(const Other& /*other*/) {}

  const World& world_;
  Time now_;
  std::int64_t revision_ = 0, moves_ = 0;
  Table<SceneId, Copy> scenes_;
  Table<PlayerId, Player> players_;
  Table<PlayerId, Table<SceneId, KnownDistance>> distances_;
  Table<SpaceId, Point> offsets_;
  Table<VolumeId, bool> enabled_;
  std::vector<SceneId> read_again_;
};

}  // namespace levelsim::foreign
