#pragma once

#include <map>

#include "sim/check/check.h"

namespace levelsim::check {

// What the events have said of one machine, beyond its own ledger.
struct Member {
  Name name;                 // none for the host
  Ledger* ledger = nullptr;  // null if only others' events tell of it
  LevelId level;
  ev::Frames long_frame{};  // the latest of a second or more, without its causes
  std::optional<Fault> long_frame_fault;

  // Of a client, and its connection.
  struct Side {
    bool open = false;
    std::int64_t connections = 0;
    Time since;  // it opened or closed
  };
  Side on_host, on_client;
  std::map<std::int64_t, Time> unheard;  // when each message that is on its way to the host was sent
  std::map<std::int64_t, Time> untold;   // the same, of those on their way from it
  Time heard_up_to;                      // when the host sent the latest that has arrived
  std::optional<Time> cut_until;
  bool was_struck = false;              // by an injected fault, which may have made it fall behind
  Values state;                         // of its scenes in memory
  std::map<ObjectId, SceneId> objects;  // those that have moved

  // Both sides are in one and the same connection.
  bool is_linked() const {
    return on_host.open && on_client.open && on_host.connections == on_client.connections;
  }
};

// The machines of a network game. Each overload of `on` is told whose event it is.
class Session {
 public:
  Session(const Setup& run_setup, const Names& run_names, Ledger& hosts_ledger);

  Member& host() { return host_; }
  const Member& host() const { return host_; }
  Member& client(Name name);
  const Member* find_client(std::string_view name) const;
  const std::map<Name, Member>& clients() const { return clients_; }
  std::string_view name(const Member& member) const { return member.name ? names[member.name] : host_name; }

  void on(Member& member, const ev::Connected& e);
  void on(Member& member, const ev::Disconnected& e);
  void on(Member& member, const ev::Sent& e);
  void on(Member& member, const ev::Received& e);
  void on(Member& member, const ev::Partitioned& e);
  void on(Member& member, const ev::FaultInjected& e);
  void on(Member& member, const ev::PowerCut& e);
  static void on(Member& member, const ev::Frames& e);
  static void on(Member& member, const ev::PhaseBegan& e);
  static void on(Member& member, const ev::Entered& e) { member.level = e.level; }
  static void on(Member& member, const ev::StateSet& e) { set_state(member, e.scene, e.key, e.value); }
  static void on(Member& member, const ev::StateApplied& e) { set_state(member, e.scene, e.key, e.value); }
  static void on(Member& member, const ev::SceneReset& e) { erase_scene(member.state, e.scene); }
  static void on(Member& member, const ev::Unloaded& e) { erase_scene(member.state, e.scene); }
  static void on(Member& member, const ev::ObjectMoved& e) { member.objects[e.object] = e.scene; }
  void keep_names(const NameCensus& census) const;

  const Setup& setup;
  const Names& names;
  Time now;  // of the latest event

 private:
  static void set_state(Member& member, SceneId scene, Name key, Name value);

  Member host_;
  std::map<Name, Member> clients_;
};

// What every check of the network is given. It declares `on(const Member&, const X&)` for each event that it
// reads, and sees the session and that machine's ledger without the event. `conclude` is told how the host's
// events ended, if they did.
class NetCheck {
 public:
  NetCheck(const Session& run_session, Findings& run_findings)
      : session(run_session), world(run_session.setup.world), findings_(run_findings) {}

  Time now() const { return session.now; }
  const Ledger& hosts_ledger() const { return *session.host().ledger; }

  template <class Tell>
  void report(const Member& where, const Claim& claim, const Tell& tell) const {
    findings_.turn_to(session.names[where.name]);
    findings_.report(claim, tell);
  }
  template <class Tell>
  void excuse(const Member& where, const Claim& claim, const Tell& tell) const {
    findings_.turn_to(session.names[where.name]);
    findings_.excuse(claim, tell);
  }

  const Session& session;
  const World& world;

 private:
  Findings& findings_;
};

}  // namespace levelsim::check
