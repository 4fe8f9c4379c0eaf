#pragma once

#include <map>

#include "sim/check/check.h"

namespace levelsim::check {

// What the events have said of one machine, beyond its RunState.
struct MachineState {
  Name name;                      // none for the host
  RunState* run_state = nullptr;  // null if only others' events tell of it
  LevelId level;
  ev::Frames long_frame{};  // the latest frame of a second or more, without its causes
  std::optional<Fault> long_frame_fault;

  // The fields below describe a client and its connection.
  struct Side {
    bool open = false;
    std::int64_t connections = 0;
    Time since;  // when the connection opened or closed
  };
  Side on_host, on_client;
  std::map<std::int64_t, Time> to_host;    // when each message that is on its way to the host was sent
  std::map<std::int64_t, Time> from_host;  // likewise for each message on its way from the host
  Time heard_up_to;                        // when the host sent the latest message that has arrived
  std::optional<Time> cut_until;
  bool was_struck = false;              // an injected fault may have made the client fall behind
  Values state;                         // of its scenes in memory
  std::map<ObjectId, SceneId> objects;  // the objects that have moved

  // Both sides are in one and the same connection.
  bool is_linked() const {
    return on_host.open && on_client.open && on_host.connections == on_client.connections;
  }
};

// The machines of a network game. Each overload of `on` is told whose event it is.
class NetState {
 public:
  NetState(const Setup& run_setup, const Names& run_names, RunState& hosts_state);

  MachineState& host() { return host_; }
  const MachineState& host() const { return host_; }
  MachineState& client(Name name);
  const MachineState* find_client(std::string_view name) const;
  const std::map<Name, MachineState>& clients() const { return clients_; }
  std::string_view name(const MachineState& member) const {
    return member.name ? names[member.name] : host_name;
  }

  void on(MachineState& member, const ev::Connected& e);
  void on(MachineState& member, const ev::Disconnected& e);
  void on(MachineState& member, const ev::Sent& e);
  void on(MachineState& member, const ev::Received& e);
  void on(MachineState& member, const ev::Partitioned& e);
  void on(MachineState& member, const ev::FaultInjected& e);
  void on(MachineState& member, const ev::PowerCut& e);
  static void on(MachineState& member, const ev::Frames& e);
  static void on(MachineState& member, const ev::PhaseBegan& e);
  static void on(MachineState& member, const ev::Entered& e) { member.level = e.level; }
  static void on(MachineState& member, const ev::StateSet& e) { set_state(member, e.scene, e.key, e.value); }
  static void on(MachineState& member, const ev::StateApplied& e) {
    set_state(member, e.scene, e.key, e.value);
  }
  static void on(MachineState& member, const ev::SceneReset& e) { erase_scene(member.state, e.scene); }
  static void on(MachineState& member, const ev::Unloaded& e) { erase_scene(member.state, e.scene); }
  static void on(MachineState& member, const ev::ObjectMoved& e) { member.objects[e.object] = e.scene; }
  void keep_names(const NamesInUse& names_in_use) const;

  const Setup& setup;
  const Names& names;
  Time now;                // of the latest event
  std::int64_t frame = 0;  // on its machine

 private:
  static void set_state(MachineState& member, SceneId scene, Name key, Name value);

  MachineState host_;
  std::map<Name, MachineState> clients_;
};

// The base of every check of the network. A check declares `on(const MachineState&, const X&)` for each event
// that it reads, and sees the session and that machine's RunState without the event. `conclude` is told how
// the host's events ended, if they did.
class NetCheck {
 public:
  NetCheck(const NetState& run_session, Findings& run_findings)
      : session(run_session), world(run_session.setup.world), findings_(run_findings) {}

  Time now() const { return session.now; }
  const RunState& hosts_state() const { return *session.host().run_state; }

  template <class Explain>
  void report(const MachineState& where, const FindingFacts& facts, const Explain& explain) const {
    findings_.set_machine(session.names[where.name]);
    findings_.report(facts, explain);
  }
  template <class Explain>
  void excuse(const MachineState& where, const FindingFacts& facts, const Explain& explain) const {
    findings_.set_machine(session.names[where.name]);
    findings_.excuse(facts, explain);
  }

  const NetState& session;
  const World& world;

 private:
  Findings& findings_;
};

}  // namespace levelsim::check
