#pragma once

#include <deque>
#include <map>
#include <set>

#include "net/notes.h"
#include "systems.h"

namespace levelsim::core {

// The host's side of a network game. The session holds what the clients need, has them on the wait list once
// they have caught up, and tells them of each phase and each change of state.
class HostSession {
 public:
  HostSession(Systems& systems, TransitionManager& transitions)
      : systems_(systems), transitions_(transitions) {}

  void begin_tick();
  void on(const in::Connected& connected);
  void on(const in::Disconnected& disconnected, TickContext& context);
  void on(const in::Message& message, TickContext& context);
  void on(const in::StateChanged& changed) { tell_all(change_of(changed.entry)); }
  void on(const in::ObjectMoved& moved) { tell_all(note::Object{moved.object, moved.scene}); }

  // Called in this order: after all inputs, after the transition manager's update, and at the end of the
  // tick.
  void take_changes(TickContext& context);
  void tell_phase(TickContext& context);
  void send(TickContext& context);

  // Called before the scene's state is applied.
  void scene_opens(SceneId scene, TickContext& context);
  Violation validate() const;

 private:
  struct Client {
    ParticipantId participant;
    bool welcomed = false, caught_up = false;
    std::set<SceneId> needs;
    std::string message;  // what this tick will send
  };

  void hear(PeerId peer, Client& client, const note::Need& need, TickContext& context);
  void hear(PeerId peer, Client& client, const note::CaughtUp& caught_up, TickContext& context);
  void hear(PeerId peer, Client& client, const note::Report& report, TickContext& context);
  void hear(PeerId peer, Client& client, const note::Change& change, TickContext& context);
  // Only a host sends the other notes.
  static void hear(PeerId /*peer*/, Client& /*client*/, const auto& /*other*/, TickContext& /*context*/) {}

  note::Change change_of(const StateEntry& entry) const;
  note::Status status() const;
  std::vector<Note> whole_state() const;
  void tell(PeerId peer, Client& client, const Note& note);
  void tell_all(const Note& note);
  void accept(note::Change change, TickContext& context);
  void relay_commands(TickContext& context);
  void relay_reset(SceneId scene);

  Systems& systems_;
  TransitionManager& transitions_;
  std::map<PeerId, Client> clients_;
  std::vector<PeerId> newcomers_, addressed_;
  Epoch told_epoch_;
  bool keeps_quiet_ = false;  // without `agree_on_failure`, clients are not told of a called-off request

  Generation generation_{}, all_reset_at_{};
  Generation open_world_reset_at_{};  // of the first reset in the latest restart outside any level
  std::map<SceneId, Generation> reset_at_;
  std::vector<note::Change> changes_;                  // received in this tick
  std::map<SceneId, std::vector<note::Change>> held_;  // changes waiting for their scene to open
  std::size_t relayed_ = 0;                            // the index of the next command to relay

  // Text that this tick's commands point to.
  std::deque<note::Change> accepted_;
  std::deque<std::string> sent_;
};

}  // namespace levelsim::core
