#pragma once

#include <deque>
#include <map>
#include <set>

#include "net/notes.h"
#include "parts.h"

namespace levelsim::core {

// The host's side of a network game. It holds what its clients need, has them on the wait list once they have
// caught up, and tells them of each phase and each change of state.
class HostSession {
 public:
  HostSession(Parts& parts, Flow& flow) : parts_(parts), flow_(flow) {}

  void begin_tick();
  void on(const in::Connected& connected);
  void on(const in::Disconnected& disconnected, Turn& turn);
  void on(const in::Message& message, Turn& turn);
  void on(const in::StateChanged& changed) { tell_all(change_of(changed.entry)); }
  void on(const in::ObjectMoved& moved) { tell_all(note::Object{moved.object, moved.scene}); }

  // In this order: after all inputs, after the flow has had its turn, and last of all.
  void take_changes(Turn& turn);
  void tell_phase(Turn& turn);
  void send(Turn& turn);

  // Before the scene's state is applied.
  void scene_opens(SceneId scene, Turn& turn);

 private:
  struct Client {
    ParticipantId seat;
    bool welcomed = false, caught_up = false;
    std::set<SceneId> needs;
    std::string message;  // of this tick
  };

  void hear(PeerId peer, Client& client, const note::Need& need, Turn& turn);
  void hear(PeerId peer, Client& client, const note::CaughtUp& caught_up, Turn& turn);
  void hear(PeerId peer, Client& client, const note::Report& report, Turn& turn);
  void hear(PeerId peer, Client& client, const note::Change& change, Turn& turn);
  // Only a host says the rest.
  static void hear(PeerId /*peer*/, Client& /*client*/, const auto& /*other*/, Turn& /*turn*/) {}

  note::Change change_of(const StateEntry& entry) const;
  note::Status status() const;
  std::vector<Note> whole_state() const;
  void tell(PeerId peer, Client& client, const Note& note);
  void tell_all(const Note& note);
  void accept(note::Change change, Turn& turn);
  void relay_commands(Turn& turn);
  void relay_reset(SceneId scene);

  Parts& parts_;
  Flow& flow_;
  std::map<PeerId, Client> clients_;
  std::vector<PeerId> newcomers_, addressed_;
  Epoch told_epoch_;
  bool keeps_quiet_ = false;  // about a job that was called off, for want of the guard

  Generation generation_{}, all_reset_at_{};
  std::map<SceneId, Generation> reset_at_;
  std::vector<note::Change> changes_;                  // of this tick
  std::map<SceneId, std::vector<note::Change>> held_;  // until their scene opens
  std::size_t relayed_ = 0;                            // of the turn's commands

  // Text that this tick's commands point to.
  std::deque<note::Change> accepted_;
  std::deque<std::string> sent_;
};

}  // namespace levelsim::core
