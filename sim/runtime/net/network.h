#pragma once

#include <memory>
#include <set>

#include "sim/runtime/simulation.h"

namespace levelsim {

class FrameLoop;

// The machines of a run, each with frames of its own. Frames are played in order of their starts, the host's
// first among equals, so events are in order of time.
//
// A script runs in the host's frames and reaches a client from outside, at no latency: what it does there
// takes effect in the client's next frame. Whatever a client has for the script goes by way of `on_host`.
class Network {
 public:
  static constexpr std::size_t max_clients = 1024;

  Network(FrameLoop& host, EventSink& sink);
  ~Network();

  // The machine of the remote player of that name, made if need be. Null stands for the host's platform.
  MachineId machine_for(std::string_view player, const Platform* platform);
  // None if there is no such machine.
  MachineId find(std::string_view player) const;
  IdRange<MachineId> machines() const { return IdRange<MachineId>(clients_.size() + 1); }
  std::size_t client_count() const { return clients_.size(); }
  Name name(MachineId machine) const;

  // To read it, and to change it.
  Simulation& look(MachineId machine);
  Simulation& reach(MachineId machine);
  bool is_hosts_turn() const { return running_ == host_machine; }
  // At once in the host's turn, and else in its next frame.
  void on_host(Callback callback);
  // The script has returned.
  void finish();

  // For `Peers`.
  Peers& peers(MachineId machine);
  void expect(MachineId machine, Time arrival);
  void cut(MachineId client, Time until);
  Time cut_until(MachineId client) const;

  // The run loop's side.
  void play_out();
  void end(Ending how, bool pending);

 private:
  struct Client;
  struct Visit {
    Time at = never;
    bool is_due = false;  // and not only the frame after one that was
  };

  Client& client(MachineId id) const { return *clients_[id.index() - 1]; }
  FrameLoop& machine(MachineId id) const;
  void wake(MachineId id, Time time, bool is_due = true);
  void wake_host();
  void set_status(MachineId id, ClientStatus status);
  Time play_client_frame(MachineId id);

  FrameLoop& host_;
  EventSink& sink_;
  std::vector<std::unique_ptr<Client>> clients_;
  std::map<std::string, MachineId, std::less<>> by_name_;
  Table<MachineId, Visit> visits_;
  std::set<std::pair<Time, MachineId>> agenda_;
  MachineId running_ = host_machine;
};

}  // namespace levelsim
