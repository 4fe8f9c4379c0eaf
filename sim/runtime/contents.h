#pragma once

#include <map>

#include "sim/runtime/players.h"

namespace levelsim {

struct ObjectStatus {
  SceneId scene;  // where it ought to be, unless it is carried
  PlayerId carrier;
  int instances = 0;  // in memory now
};

// What is in the scenes that are in memory: their state and the persistent objects. All of it goes with
// its scene, and only the driver can bring it back. The players' own state is here too.
class Contents {
 public:
  Contents(Context& context, Players& players, const Progress& progress);

  // False, and nothing is set, unless the scene is active.
  bool set_state(SceneId scene, std::string_view key, std::string_view value);
  std::optional<std::string_view> state(SceneId scene, std::string_view key) const;

  // A player's own values stay through all but a power cut, unless the driver writes others. An empty value
  // unsets one. False, and nothing is set, for a player who has yet to join or has left.
  bool set_state(PlayerId player, std::string_view key, std::string_view value);
  std::optional<std::string_view> state(PlayerId player, std::string_view key) const;

  ObjectStatus object(ObjectId object) const;
  void move_object(ObjectId object, SceneId scene);
  // False unless the player is present on the host and the object is in memory and not carried.
  bool pick_up(PlayerId player, ObjectId object);
  // Into the scene that the player stands in, else where it was taken. False unless the player carries it.
  bool drop(PlayerId player, ObjectId object);

  // The run loop's side.
  void run(const cmd::ResetScene& command);
  void run(const cmd::ApplyState& command);
  void run(const cmd::ApplyPlayerState& command);
  void run(const cmd::SaveRestored& command);
  void run(const cmd::SpawnObject& command);
  void run(const cmd::AdoptObject& command);
  void run(const cmd::DestroyObject& command);
  void run(const cmd::RecallObject& command);
  void scene_unloaded(SceneId scene);
  void cut_power();

 private:
  struct Object {
    SceneId scene;  // the last one that it was in
    PlayerId carrier;
    std::vector<SceneId> owners;  // one for each instance
  };

  // Returns the names of the key and the value.
  std::pair<Name, Name> write(PlayerId player, std::string_view key, std::string_view value);
  void put(ObjectId object, SceneId scene, PlayerId carrier);
  void move(ObjectId object, SceneId scene, PlayerId carrier);

  Context& context_;
  const Players& players_;
  const Progress& progress_;
  std::map<SceneId, Time> last_restart_;  // when the phase began in which a restart last reset the scene
  std::map<SceneId, std::map<std::string_view, Name>> state_;  // the keys' text is in the run's names
  std::map<std::pair<PlayerId, std::string_view>, Name> players_state_;
  Table<ObjectId, Object> objects_;
};

}  // namespace levelsim
