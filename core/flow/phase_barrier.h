#pragma once

#include "flow/wait_list.h"
#include "levelsim/world.h"
#include "tick_context.h"

namespace levelsim::core {

// The current phase and all that keeps it from ending: the participants and peers on the wait list, and
// streaming.
class PhaseBarrier {
 public:
  explicit PhaseBarrier(const World& world) : world_(world), wait_list_(world.guards.named_tickets) {}

  void on(const in::ParticipantJoined& joined) { roster_.grow_to(joined.who) = {true, joined.tags}; }
  void on(const in::ParticipantLeft& left, TickContext& context);
  void on(const in::TicketTaken& taken, TickContext& context);
  void on(const in::Reported& reported, TickContext& context);

  // A peer is on the wait list under a participant id. An added peer is waited for in this and every later
  // phase.
  void add_peer(ParticipantId peer, TickContext& context);
  void remove_peer(ParticipantId peer, TickContext& context);
  // Waits for the peer in this phase alone, as a client waits for its host.
  void await_peer(ParticipantId peer, TickContext& context);
  void forget_peers(TickContext& context);
  // Returns true if the peer was being waited for.
  bool peer_reported(Ticket ticket, TickContext& context);

  // A phase lasts until the next tick at least, so that participants can take their tickets.
  void announce(Phase phase, TickContext& context, Tags tags = {});
  void open_streaming_wait(TickContext& context);
  void close_streaming_wait(WaitEnd how, TickContext& context);
  void dismiss_own_participants(WaitEnd how, TickContext& context);
  void dismiss_everyone(WaitEnd how, TickContext& context);
  // Gives each live participant under the restart's tags its clean-up call.
  void clean_up(TickContext& context) const;

  Phase current() const { return phase_; }
  const WaitList& wait_list() const { return wait_list_; }
  // There is no epoch before boot.
  Epoch epoch() const { return wait_list_.epoch(); }
  Tags tags() const { return tags_; }
  bool awaits_participants() const { return wait_list_.size() > 0; }  // peers too
  bool awaits_own_participants() const { return wait_list_.size() > count_awaited_peers(); }
  bool awaits_peers() const { return count_awaited_peers() > 0; }
  bool awaits_streaming() const { return awaits_streaming_; }
  // True if the phase has lasted for `time`. If not, asks for a tick when it will have.
  bool has_lasted(Duration time, TickContext& context) const;
  Violation validate() const;

 private:
  struct Member {
    bool alive = false;
    Tags tags;
    bool is_peer = false;
    Time listed_at = never;
  };

  std::size_t count_awaited_peers() const;

  const World& world_;
  WaitList wait_list_;
  Table<ParticipantId, Member> roster_;
  std::vector<ParticipantId> peers_;
  std::set<ParticipantId> phases_peers_;  // those that have been on the wait list in this phase
  Phase phase_ = Phase::boot;
  Tags tags_;
  Time began_;
  GameTime began_in_game_;
  bool awaits_streaming_ = false;
};

}  // namespace levelsim::core
