#pragma once

#include "flow/barrier.h"
#include "levelsim/world.h"
#include "turn.h"

namespace levelsim::core {

// The current phase and who keeps it from ending: participants and peers, on the barrier, and streaming.
class Phases {
 public:
  explicit Phases(const World& world) : world_(world), barrier_(world.guards.named_tickets) {}

  void on(const in::ParticipantJoined& joined) { roster_.grow_to(joined.who) = {true, joined.tags}; }
  void on(const in::ParticipantLeft& left, Turn& turn);
  void on(const in::TicketTaken& taken);
  void on(const in::Reported& reported) { barrier_.report(reported.ticket); }

  // From now on the peer with this seat is waited for in every phase, this one too.
  void add_peer(ParticipantId seat, Turn& turn);
  void remove_peer(ParticipantId seat, Turn& turn);
  // In this phase alone, as a client waits for its host.
  void await_peer(ParticipantId seat, Turn& turn);
  void forget_peers(Turn& turn);
  // Says whether the peer was waited for.
  bool peer_reported(Ticket ticket, Turn& turn);

  // A phase lasts until the next tick at least, so that participants can take their tickets.
  void announce(Phase phase, Turn& turn, Tags tags = {});
  void open_streaming_wait(Turn& turn);
  void close_streaming_wait(WaitEnd how, Turn& turn);
  void dismiss_own_participants(WaitEnd how, Turn& turn);
  void dismiss_everyone(WaitEnd how, Turn& turn);
  // The last call of a restart, to each live participant under its tags.
  void clean_up(Turn& turn) const;

  Phase current() const { return phase_; }
  const Barrier& barrier() const { return barrier_; }
  // None before boot.
  Epoch epoch() const { return barrier_.epoch(); }
  Tags tags() const { return tags_; }
  bool awaits_participants() const { return !barrier_.waiting().empty(); }  // peers too
  bool awaits_own_participants() const;
  bool awaits_peers() const;
  bool awaits_streaming() const { return awaits_streaming_; }
  // Whether the phase has lasted so long. If not, asks to be woken when it has.
  bool has_lasted(Duration time, Turn& turn) const;

 private:
  struct Member {
    bool alive = false;
    Tags tags;
    bool is_peer = false;
  };

  const World& world_;
  Barrier barrier_;
  Table<ParticipantId, Member> roster_;
  std::vector<ParticipantId> peers_;
  Phase phase_ = Phase::boot;
  Tags tags_;
  Time began_;
  GameTime began_in_game_;
  bool awaits_streaming_ = false;
};

}  // namespace levelsim::core
