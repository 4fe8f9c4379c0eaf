#pragma once

#include <map>

#include "sim/runtime/net/peers.h"

namespace levelsim {

// What a script can ask of streaming, and the driver's reasons for what it streams.
class Scenes {
 public:
  Scenes(Context& context, const Players& players, const Peers& peers);

  SceneState state(SceneId scene) const { return context_.engine->state(scene); }
  Bytes memory_used() const { return context_.engine->memory().used(); }
  bool is_streaming() const { return context_.engine->is_streaming(); }
  // Whether each scene that the player needs is as it needs it, or has failed.
  bool surrounds(PlayerId player) const;

  // Want::none releases. With `blocking`, the load stalls the frame.
  void need(std::string_view holder, SceneId scene, Want want, bool blocking = false);
  void switch_volume(VolumeId volume, bool enabled);  // on every machine
  bool is_enabled(VolumeId volume) const;
  // Whether only volumes can load the scene ahead of a player and all are disabled, as behind a locked door.
  bool is_locked(SceneId scene) const;
  bool is_any_volume_disabled() const { return disabled_ > 0; }
  // The next `count` reads of the scene fail.
  void fail_reads(SceneId scene, std::int64_t count) { failures_[scene] = count; }

  // The run loop's side.
  const std::map<VolumeId, bool>& switched_volumes() const { return switched_; }
  void follow_switch(VolumeId volume, bool enabled);
  bool takes_failure(SceneId scene);
  void run(const cmd::Need& command);
  void cut_power();

 private:
  struct Need {
    SceneId scene;
    Want want;
  };

  Name name_of_holder(Holder holder);

  Context& context_;
  const Players& players_;
  const Peers& peers_;
  Table<PlayerId, std::vector<Need>> needs_;
  // Holders have numbers of their own, since those of names depend on what a script has logged.
  std::vector<Name> scripts_;
  std::map<Name, std::uint32_t> script_numbers_;
  std::map<VolumeId, bool> switched_;
  std::int64_t disabled_ = 0;
  std::map<SceneId, std::int64_t> failures_;
};

}  // namespace levelsim
