#pragma once

#include "players/wishes.h"

namespace levelsim::core {

// What to add to each space's authored coordinates.
using Offsets = Table<SpaceId, Point>;

// Follows the players, states their needs, and holds those who arrive until their ground is there.
class Tracker {
 public:
  Tracker(const Atlas& atlas, const Offsets& offsets, Streamer& streamer);

  void on(const in::PlayerArriving& arriving, Turn& turn);
  void on(const in::PlayerMoved& moved);
  void on(const in::ViewpointMoved& moved);
  void on(const in::PlayerLeft& left, Turn& turn);
  void on(const in::VolumeSwitched& switched, Turn& turn);
  void update(Turn& turn) {
    turn.tick.now < next_update_ ? turn.wake_at(next_update_) : follow_everyone(turn);
  }

  void carry_everyone(Place place, Turn& turn);
  bool is_anyone_being_carried() const;
  bool is_anyone_arriving() const { return anyone_arriving_; }
  bool has_anyone_joined() const { return anyone_joined_; }
  double distance_to(SceneId scene, Time now) const;

 private:
  struct Player {
    bool exists = false, stale = false, carried = false;
    std::optional<Arrival> arriving;
    SpaceId space;
    Leg leg;  // in authored coordinates
    Point viewpoint;
    Follower ground, volumes, gates, radius;
    Gates passage;
    std::vector<Wish> wishes;
    std::vector<Volumes::Hit> cached_volumes;
    Volumes::Tests tests;
    Time next_crossing = never;
  };

  bool needs_ground(const Player& player) const;
  void follow_ground(Player& player);
  void set_leg(Player& player, SpaceId space, const Leg& leg);
  void pass_gates(Player& player, Time until);
  void follow_everyone(Turn& turn);
  void follow(Player& player, Time now);
  bool follows_only_volumes(const Player& player) const;
  void pass_volumes(PlayerId id, Turn& turn);
  void restate_wishes(PlayerId id, Turn& turn);
  void replace_wishes(PlayerId id, std::vector<Wish>& wishes, Turn& turn);
  void try_to_admit(PlayerId id, Turn& turn);
  void release_all(PlayerId id, Turn& turn);

  const Atlas& atlas_;
  const Guards& guards_;
  const bool has_gates_ = !atlas_.is_empty(Layer::gates);
  const Offsets& offsets_;
  Streamer& streamer_;
  Volumes volumes_;
  WishList wish_list_;
  Table<PlayerId, Player> players_;
  bool anyone_joined_ = false, anyone_arriving_ = false;
  bool volumes_cover_ground_ = atlas_.census().volumes_cover_ground;  // until one is switched
  // No scene has a trigger besides one volume.
  const bool has_lone_volumes_ =
      !has_gates_ && atlas_.is_empty(Layer::radius) && !atlas_.census().has_scenes_with_several_volumes;
  std::vector<Wish> passed_;
  Time next_update_{};  // until then, and without an input, no player's needs can change
  std::int64_t volume_tests_ = 0;
};

}  // namespace levelsim::core
