#include "net/host_session.h"

#include <utility>

namespace levelsim::core {

void HostSession::begin_tick() {
  accepted_.clear();
  sent_.clear();
}

void HostSession::on(const in::Connected& connected) {
  if (clients_.try_emplace(connected.peer, Client{connected.seat}).second)
    newcomers_.push_back(connected.peer);
}

void HostSession::on(const in::Disconnected& disconnected, TickContext& context) {
  const auto gone = clients_.extract(disconnected.peer);
  if (!gone) return;
  for (const SceneId scene : gone.mapped().needs)
    systems_.streaming.need(scene, {Holder::Kind::peer, disconnected.peer.index()}, Want::none, false,
                            context);
  systems_.phases.remove_peer(gone.mapped().participant, context);
}

void HostSession::on(const in::Message& message, TickContext& context) {
  const auto client = clients_.find(message.from);
  if (client == clients_.end()) return;
  const std::optional<std::vector<Note>> notes = read_notes(message.data, systems_.world);
  if (!notes) return context.command(cmd::Disconnect{message.from, unreadable_message});
  for (const Note& note : *notes)
    std::visit([&](const auto& what) { hear(message.from, client->second, what, context); }, note);
}

void HostSession::hear(PeerId peer, Client& client, const note::Need& need, TickContext& context) {
  if (need.want == Want::none) {
    client.needs.erase(need.scene);
  } else {
    client.needs.insert(need.scene);
  }
  systems_.streaming.need(need.scene, {Holder::Kind::peer, peer.index()}, need.want, false, context);
  if (client.caught_up) transitions_.note_remote_player();
}

void HostSession::hear(PeerId /*peer*/, Client& client, const note::CaughtUp& /*caught_up*/,
                       TickContext& context) {
  if (!std::exchange(client.caught_up, true)) systems_.phases.add_peer(client.participant, context);
}

void HostSession::hear(PeerId /*peer*/, Client& client, const note::Report& report, TickContext& context) {
  PhaseBarrier& phases = systems_.phases;
  const bool is_early = phases.current() == Phase::transition_pre && phases.awaits_streaming();
  if (is_early && !systems_.world.guards.keep_early_reports) return;
  if (phases.peer_reported({client.participant, report.epoch}, context) && report.trouble != Trouble::none)
    transitions_.fail_remotely(report.trouble);
}

void HostSession::hear(PeerId /*peer*/, Client& /*client*/, const note::Change& change,
                       TickContext& /*context*/) {
  changes_.push_back(change);
}

note::Change HostSession::change_of(const StateEntry& entry) const {
  return {entry.scene, std::string(entry.key), std::string(entry.value), generation_};
}

note::Status HostSession::status() const {
  const PhaseBarrier& phases = systems_.phases;
  return {phases.epoch(),
          phases.current(),
          phases.tags(),
          systems_.levels.current(),
          systems_.levels.current_offset(),
          systems_.actions.incoming(),
          transitions_.is_called_off()};
}

std::vector<Note> HostSession::whole_state() const {
  std::vector<Note> notes{note::Reset{{}, generation_}};
  for (const auto& [scene, state] : systems_.persistence.states()) {
    for (const auto& [key, value] : state) notes.emplace_back(change_of({scene, key, value}));
  }
  for (const ObjectId object : systems_.world.objects.ids())
    notes.emplace_back(note::Object{object, systems_.persistence.scene_of(object)});
  return notes;
}

void HostSession::tell(PeerId peer, Client& client, const Note& note) {
  if (client.message.empty()) addressed_.push_back(peer);
  append_note(client.message, note);
}

void HostSession::tell_all(const Note& note) {
  for (auto& [peer, client] : clients_) {
    if (client.welcomed) tell(peer, client, note);
  }
}

void HostSession::relay_reset(SceneId scene) {
  generation_ = Generation{static_cast<std::uint64_t>(generation_) + 1};
  if (!scene) {
    all_reset_at_ = generation_;
    for (const Note& note : whole_state()) tell_all(note);
    return;
  }
  reset_at_[scene] = generation_;
  tell_all(note::Reset{scene, generation_});
  const auto state = systems_.persistence.states().find(scene);
  if (state == systems_.persistence.states().end()) return;
  for (const auto& [key, value] : state->second) tell_all(change_of({scene, key, value}));
}

// What a restart or a restore does to the state shows in its commands.
void HostSession::relay_commands(TickContext& context) {
  for (relayed_ = std::max(relayed_, context.first_command); relayed_ < context.commands.size(); ++relayed_) {
    const Command& command = context.commands[relayed_];
    if (const auto* reset = std::get_if<cmd::ResetScene>(&command)) {
      relay_reset(reset->scene);
    } else if (const auto* announce = std::get_if<cmd::Announce>(&command)) {
      if (announce->phase == Phase::restart_main && !systems_.levels.current())
        open_world_reset_at_ = Generation{static_cast<std::uint64_t>(generation_) + 1};
    } else if (std::holds_alternative<cmd::SaveRestored>(command)) {
      relay_reset({});
    } else if (const auto* recall = std::get_if<cmd::RecallObject>(&command)) {
      tell_all(note::Object{recall->object, recall->scene});
    }
  }
}

// A change from before a reset is stale. Its sender has yet to hear of the reset, and will then undo it too.
void HostSession::accept(note::Change change, TickContext& context) {
  const auto reset = reset_at_.find(change.scene);
  const bool is_stale =
      change.generation < all_reset_at_ || (reset != reset_at_.end() && change.generation < reset->second);
  if (is_stale && systems_.world.guards.stamp_messages) return;
  // A restart of the open world passes over a scene of which the host knew no change. The sender must undo
  // this one.
  const bool missed_restart = change.generation < open_world_reset_at_ && open_world_reset_at_ <= generation_;
  if (missed_restart && systems_.world.guards.stamp_messages) return relay_reset(change.scene);
  systems_.persistence.apply(accepted_.emplace_back(std::move(change)).entry(), context);
  tell_all(accepted_.back());
}

void HostSession::take_changes(TickContext& context) {
  relay_commands(context);
  for (note::Change& change : changes_) {
    if (systems_.persistence.is_open(change.scene)) {
      accept(std::move(change), context);
    } else {
      held_[change.scene].push_back(std::move(change));
    }
  }
  changes_.clear();
}

void HostSession::scene_opens(SceneId scene, TickContext& context) {
  auto held = held_.extract(scene);
  if (!held) return;
  relay_commands(context);
  for (note::Change& change : held.mapped()) accept(std::move(change), context);
}

void HostSession::tell_phase(TickContext& context) {
  PhaseBarrier& phases = systems_.phases;
  if (std::exchange(told_epoch_, phases.epoch()) == phases.epoch()) return;
  keeps_quiet_ = !systems_.world.guards.agree_on_failure &&
                 (transitions_.is_called_off() || (keeps_quiet_ && phases.current() == Phase::ready));
  keeps_quiet_ ? phases.forget_peers(context) : tell_all(status());
}

void HostSession::send(TickContext& context) {
  relay_commands(context);
  relayed_ = 0;
  for (const PeerId peer : newcomers_) {
    const auto client = clients_.find(peer);
    if (client == clients_.end()) continue;
    client->second.welcomed = true;
    tell(peer, client->second, status());
    for (const Note& note : whole_state()) tell(peer, client->second, note);
  }
  newcomers_.clear();
  for (const PeerId peer : addressed_) {
    const auto client = clients_.find(peer);
    if (client != clients_.end())
      context.command(cmd::Send{peer, sent_.emplace_back(std::exchange(client->second.message, {})), true});
  }
  addressed_.clear();
}

Violation HostSession::validate() const {
  for (const auto& [peer, client] : clients_) {
    if (!client.welcomed || !client.message.empty()) return "a client was not sent its notes";
    for (const SceneId scene : client.needs) {
      if (systems_.streaming.want(scene) == Want::none) return "a client's need is not held";
    }
  }
  for (const auto& [scene, changes] : held_) {
    if (systems_.persistence.is_open(scene)) return "a change is waiting for a scene that is open";
  }
  return {};
}

}  // namespace levelsim::core
