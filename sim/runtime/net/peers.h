#pragma once

#include <map>
#include <memory>

#include "sim/runtime/participants.h"
#include "sim/runtime/players.h"

namespace levelsim {

// One machine's connections: what it sends, when that arrives, and when a silent peer is given up on.
//
// Keep-alives are not sent one by one, which would leave no frame idle. They stop only in a long frame or a
// partition, so each silence is worked out when it begins.
class Peers {
 public:
  Peers(Context& context, Players& players, Participants& participants);

  // On a client, it is the host that is meant.
  bool is_connected(MachineId other) const { return open_.contains(other); }
  Name name(PeerId peer) const { return names_[peer]; }

  // On the host.
  void kick(MachineId client);
  void shut_down();
  // Nothing passes between the host and the client for so long.
  void cut_off(MachineId client, Duration time);

  // The run loop's side.
  void run(const cmd::Send& command);
  void run(const cmd::Disconnect& command);
  void poll();
  // The frame that has just ended lasts so long.
  void stall(Duration length);
  void cut_power();
  Time next_change() const { return inbound_.empty() ? never : inbound_.begin()->first; }

 private:
  // One connection, shared by its two machines.
  struct Link {
    struct End {
      PeerId peer;  // this end's number for the other
      bool open = false;
      std::int64_t sent = 0;
      Time last_ordered, last;          // arrivals of what it has sent
      Time silent_since, silent_until;  // as the other end would hear it with no latency
    };

    MachineId client;
    Time opened, greeted;  // on the client and on the host
    End host_end, client_end;
  };
  using LinkRef = std::shared_ptr<Link>;

  struct Delivery {
    enum class Kind : std::uint8_t { greeting, message, parting };

    Kind kind;
    LinkRef link;
    std::int64_t id = 0;
    std::string data;
    Parting why = Parting::left;
  };

  bool is_host() const { return context_.machine == host_machine; }
  Link::End& own_end(Link& link) const { return is_host() ? link.host_end : link.client_end; }
  MachineId other_machine(const Link& link) const { return is_host() ? link.client : host_machine; }
  LinkRef link_to(PeerId peer) const;

  void connect();
  void open(const LinkRef& link);
  void close(Link& link, Parting why, std::string_view reason = {});
  void hang_up(const LinkRef& link, Parting why, std::string_view reason = {});
  void say_goodbye(const LinkRef& link, Parting why);
  void receive(Delivery delivery);

  Time arrival_from(Time sent, MachineId client);
  Duration injected_delay(MachineId client);
  void partition(MachineId client, Duration time);
  void fall_silent(const LinkRef& link, MachineId sender, Time until);
  void post(MachineId to, Time arrival, Delivery delivery);

  Context& context_;
  Players& players_;
  Participants& participants_;
  StreamId stream_;
  std::map<MachineId, LinkRef> open_;
  Table<PeerId, Name> names_;
  Table<PeerId, MachineId> machines_;
  std::multimap<Time, Delivery> inbound_;
  std::vector<std::unique_ptr<std::string>> texts_;  // of the messages that the driver is about to hear
  Time last_goodbye_;  // when the host hears that this client's last link has ended
};

}  // namespace levelsim
