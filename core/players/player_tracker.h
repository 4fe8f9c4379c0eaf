#pragma once

#include "players/player_needs.h"
#include "players/volumes.h"

namespace levelsim::core {

// What to add to each space's authored coordinates.
using Offsets = Table<SpaceId, Point>;

// Follows the players, states their needs, and holds those who arrive until their ground is there.
class PlayerTracker {
 public:
  // An external streaming driver has triggers of its own, so beside one the tracker follows only the ground.
  enum class Follows : std::uint8_t { all_triggers, only_ground };

  PlayerTracker(const Atlas& atlas, const Offsets& offsets, Streaming& streaming, Follows follows);

  void on(const in::PlayerArriving& arriving, TickContext& context);
  void on(const in::PlayerMoved& moved);
  void on(const in::ViewpointMoved& moved);
  void on(const in::PlayerLeft& left, TickContext& context);
  void on(const in::VolumeSwitched& switched, TickContext& context);
  void update(TickContext& context) {
    context.tick.now < next_update_ ? context.wake_at(next_update_) : follow_everyone(context);
  }

  void carry_everyone(Place place, TickContext& context);
  // While suspended, players need nothing and are not admitted, so that the ground under them can unload.
  // Both calls must come with a `carry_everyone`, whose arrivals restate the needs.
  void suspend(TickContext& context);
  void resume() { suspended_ = false; }
  bool is_anyone_being_carried() const;
  bool has_anyone_joined() const { return anyone_joined_; }
  double distance_to(SceneId scene, Time now) const;
  Violation validate() const;

 private:
  struct Player {
    bool exists = false;
    bool stale = false;    // the needs must be worked out again
    bool carried = false;  // by a transition or a restart, and not yet admitted
    std::optional<Arrival> arriving;
    SpaceId space;
    Leg leg;  // in authored coordinates
    Point viewpoint;
    RegionFollower ground, volumes, gates, radius;
    GateSensor passage;
    std::vector<SceneNeed> needs;
    std::vector<Volumes::Hit> cached_volumes;
    Volumes::Tests tests;
    Time next_crossing = never;
  };

  void set_leg(Player& player, SpaceId space, const Leg& leg);
  void pass_gates(Player& player, Time until);
  void follow_everyone(TickContext& context);
  void follow(Player& player, Time now);
  void gather_from_triggers(const Player& player, TickContext& context);
  void restate_needs(PlayerId id, TickContext& context);
  void replace_needs(PlayerId id, std::vector<SceneNeed>& needs, TickContext& context);
  void try_to_admit(PlayerId id, TickContext& context);
  void release_all(PlayerId id, TickContext& context);

  const Atlas& atlas_;
  const Guards& guards_;
  const bool has_triggers_;
  const bool has_gates_ = has_triggers_ && !atlas_.is_empty(Layer::gates);
  const Offsets& offsets_;
  Streaming& streaming_;
  Volumes volumes_;
  NeedCollector collector_;
  Table<PlayerId, Player> players_;
  bool anyone_joined_ = false, suspended_ = false;
  Time next_update_{};  // until then, and without an input, no player's needs can change
  std::int64_t volume_tests_ = 0;
};

}  // namespace levelsim::core
