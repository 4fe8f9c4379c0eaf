#include "sim/runtime/net/peers.h"

#include "sim/runtime/net/network.h"

namespace levelsim {

Peers::Peers(Context& context, Players& players, Participants& participants)
    : context_(context), players_(players), participants_(participants) {
  if (is_host()) return;
  // A client's one player is its session.
  players.on_membership([this](bool joins) {
    if (joins) return connect();
    if (is_connected(host_machine)) hang_up(open_.at(host_machine), Parting::left);
  });
}

Peers::LinkRef Peers::link_to(PeerId peer) const {
  const auto found = machines_.has(peer) ? open_.find(machines_[peer]) : open_.end();
  return found != open_.end() && own_end(*found->second).peer == peer ? found->second : nullptr;
}

void Peers::post(MachineId to, Time arrival, Delivery delivery) {
  context_.network->peers(to).inbound_.emplace(arrival, std::move(delivery));
  context_.network->expect(to, arrival);
}

// Each sending may be lost, and nothing gets through a partition.
Time Peers::arrival_from(Time sent, MachineId client) {
  constexpr int most_losses = 20;
  constexpr Duration grain = 100us;
  const NetworkSettings& settings = context_.setup.network;
  ChoiceSource& choices = context_.choices;
  if (!stream_) stream_ = choices.stream("network");
  choices.mark_step(stream_);
  sent = std::max(sent, context_.network->cut_until(client));
  for (int losses = 0; losses < most_losses && choices.chance(stream_, "lost", settings.loss); ++losses)
    sent += settings.resend;
  return sent + std::max(settings.latency, 1ns) +
         choices.between(stream_, "jitter", 0, settings.jitter / grain) * grain;
}

Duration Peers::injected_delay(MachineId client) {
  FaultInjector& faults = context_.hardware.faults;
  const Name who = context_.network->name(client);
  Duration delay{};
  if (faults.strikes(Fault::packet_loss, who))
    delay += faults.strength(Fault::packet_loss, 5) * context_.setup.network.resend;
  if (faults.strikes(Fault::lag_spike, who)) delay += faults.strength(Fault::lag_spike, 20) * 100ms;
  if (faults.strikes(Fault::partition, who)) partition(client, faults.strength(Fault::partition, 40) * 500ms);
  return delay;
}

void Peers::connect() {
  const Time now = context_.clock.now();
  const auto link = std::make_shared<Link>(Link{.client = context_.machine, .opened = now});
  link->greeted = link->client_end.last = std::max(arrival_from(now, link->client), last_goodbye_);
  context_.is_connecting = true;
  open(link);
  post(host_machine, link->greeted, {Delivery::Kind::greeting, link});
}

void Peers::open(const LinkRef& link) {
  const MachineId other = other_machine(*link);
  const Name name = context_.network->name(other);
  const PeerId peer = is_host() ? PeerId(std::max<std::size_t>(names_.size(), 1)) : host_peer;
  names_.grow_to(peer) = name;
  machines_.grow_to(peer) = other;
  own_end(*link).peer = peer;
  own_end(*link).open = true;
  open_[other] = link;
  context_.journal.emit(ev::Connected{name});
  context_.tell_driver(in::Connected{peer, participants_.add_peer(name)});
}

void Peers::close(Link& link, Parting why, std::string_view reason) {
  Link::End& end = own_end(link);
  end.open = false;
  const auto kept_for_now = open_.extract(other_machine(link));
  context_.journal.emit(
      ev::Disconnected{names_[end.peer], why, reason.empty() ? Name{} : context_.names.intern(reason)});
  if (!is_host()) players_.drop_out();
  context_.tell_driver(in::Disconnected{end.peer, why});
}

// It comes after all that was sent before it.
void Peers::say_goodbye(const LinkRef& link, Parting why) {
  last_goodbye_ = std::max(arrival_from(context_.clock.now(), link->client), own_end(*link).last);
  post(other_machine(*link), last_goodbye_, {.kind = Delivery::Kind::parting, .link = link, .why = why});
}

void Peers::hang_up(const LinkRef& link, Parting why, std::string_view reason) {
  say_goodbye(link, why);
  close(*link, why, reason);
}

void Peers::kick(MachineId client) {
  if (!is_connected(client) || !context_.accepts_work()) return;
  context_.journal.emit(ev::Acted{.action = Action::kick, .on = context_.network->name(client)});
  hang_up(open_.at(client), Parting::kicked);
}

void Peers::shut_down() {
  if (open_.empty() || !context_.accepts_work()) return;
  context_.journal.emit(ev::Acted{.action = Action::shutdown});
  while (!open_.empty()) hang_up(open_.begin()->second, Parting::shutdown);
}

// The clients hear of it as they would of a shutdown.
void Peers::cut_power() {
  for (const auto& [client, link] : open_) {
    say_goodbye(link, Parting::shutdown);
    link->host_end.open = false;
  }
  open_.clear();
}

void Peers::run(const cmd::Disconnect& command) {
  if (const LinkRef link = link_to(command.peer))
    hang_up(link, is_host() ? Parting::kicked : Parting::left, command.reason);
}

void Peers::run(const cmd::Send& command) {
  const LinkRef link = link_to(command.to);
  if (!link) return;
  Link::End& end = own_end(*link);
  context_.journal.emit(
      ev::Sent{names_[command.to], end.sent, Bytes{std::ssize(command.data)}, command.ordered, command.data});
  const Duration delay = injected_delay(link->client);
  Time arrival = std::max(arrival_from(context_.clock.now() + delay, link->client), link->greeted);
  if (command.ordered) arrival = end.last_ordered = std::max(arrival, end.last_ordered);
  end.last = std::max(end.last, arrival);
  post(other_machine(*link), arrival, {Delivery::Kind::message, link, end.sent++, std::string(command.data)});
}

void Peers::receive(Delivery delivery) {
  const LinkRef& link = delivery.link;
  if (delivery.kind == Delivery::Kind::greeting) {
    if (is_connected(link->client)) close(*open_.at(link->client), Parting::left);
    return open(link);
  }
  const Link::End& end = own_end(*link);
  if (!end.open) return;
  if (delivery.kind == Delivery::Kind::parting) {
    return delivery.why == Parting::silent ? hang_up(link, delivery.why) : close(*link, delivery.why);
  }
  context_.journal.emit(ev::Received{names_[end.peer], delivery.id});
  context_.tell_driver(
      in::Message{end.peer, *texts_.emplace_back(std::make_unique<std::string>(std::move(delivery.data)))});
}

void Peers::poll() {
  texts_.clear();
  while (next_change() <= context_.clock.now())
    receive(std::move(inbound_.extract(inbound_.begin()).mapped()));
}

void Peers::fall_silent(const LinkRef& link, MachineId sender, Time until) {
  const NetworkSettings& settings = context_.setup.network;
  const Time now = context_.clock.now();
  Link::End& end = sender == host_machine ? link->host_end : link->client_end;
  if (now >= end.silent_until) {
    const Time last_keep_alive = now - std::max(now - link->opened, 0ns) % settings.keep_alive;
    end.silent_since = std::max(last_keep_alive, end.silent_until);
    end.silent_until = now;
  }
  if (!settings.timeout || until <= end.silent_until) return;
  const Time deadline = end.silent_since + *settings.timeout;
  if (end.silent_until <= deadline && until > deadline) {
    post(sender == host_machine ? link->client : host_machine,
         std::max({deadline + settings.latency, now + 1ns, link->greeted}),
         {.kind = Delivery::Kind::parting, .link = link, .why = Parting::silent});
  }
  end.silent_until = until;
}

void Peers::stall(Duration length) {
  for (const auto& [other, link] : open_) fall_silent(link, context_.machine, context_.clock.now() + length);
}

void Peers::partition(MachineId client, Duration time) {
  const Time until = context_.clock.now() + time;
  context_.network->cut(client, until);
  context_.journal.emit(ev::Partitioned{context_.network->name(client), until});
  const std::map<MachineId, LinkRef>& its_links = context_.network->peers(client).open_;
  for (const auto& [host, link] : its_links) {
    fall_silent(link, host, until);
    fall_silent(link, client, until);
  }
}

void Peers::cut_off(MachineId client, Duration time) {
  if (!context_.accepts_work()) return;
  context_.journal.emit(ev::Acted{.action = Action::cut_off, .on = context_.network->name(client)});
  partition(client, time);
}

}  // namespace levelsim
