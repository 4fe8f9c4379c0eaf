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

void HostSession::on(const in::Disconnected& disconnected, Turn& turn) {
  const auto gone = clients_.extract(disconnected.peer);
  if (!gone) return;
  for (const SceneId scene : gone.mapped().needs)
    parts_.streamer.need(scene, {Holder::Kind::peer, disconnected.peer.index()}, Want::none, false, turn);
  parts_.phases.remove_peer(gone.mapped().seat, turn);
}

void HostSession::on(const in::Message& message, Turn& turn) {
  const auto client = clients_.find(message.from);
  if (client == clients_.end()) return;
  const std::optional<std::vector<Note>> notes = read_notes(message.data, parts_.world);
  if (!notes) return turn.command(cmd::Disconnect{message.from, unreadable_message});
  for (const Note& note : *notes)
    std::visit([&](const auto& what) { hear(message.from, client->second, what, turn); }, note);
}

void HostSession::hear(PeerId peer, Client& client, const note::Need& need, Turn& turn) {
  if (need.want == Want::none) {
    client.needs.erase(need.scene);
  } else {
    client.needs.insert(need.scene);
  }
  parts_.streamer.need(need.scene, {Holder::Kind::peer, peer.index()}, need.want, false, turn);
  if (client.caught_up) flow_.note_remote_player();
}

void HostSession::hear(PeerId /*peer*/, Client& client, const note::CaughtUp& /*caught_up*/, Turn& turn) {
  if (!std::exchange(client.caught_up, true)) parts_.phases.add_peer(client.seat, turn);
}

void HostSession::hear(PeerId /*peer*/, Client& client, const note::Report& report, Turn& turn) {
  Phases& phases = parts_.phases;
  const bool is_early = phases.current() == Phase::transition_pre && phases.awaits_streaming();
  if (is_early && !parts_.world.guards.keep_early_reports) return;
  if (phases.peer_reported({client.seat, report.epoch}, turn) && report.trouble != Trouble::none)
    flow_.fail_remotely(report.trouble);
}

void HostSession::hear(PeerId /*peer*/, Client& /*client*/, const note::Change& change, Turn& /*turn*/) {
  changes_.push_back(change);
}

note::Change HostSession::change_of(const StateEntry& entry) const {
  return {entry.scene, std::string(entry.key), std::string(entry.value), generation_};
}

note::Status HostSession::status() const {
  const Phases& phases = parts_.phases;
  return {phases.epoch(),
          phases.current(),
          phases.tags(),
          parts_.levels.current(),
          parts_.levels.current_offset(),
          parts_.stages.incoming(),
          flow_.is_called_off()};
}

std::vector<Note> HostSession::whole_state() const {
  std::vector<Note> notes{note::Reset{{}, generation_}};
  for (const auto& [scene, state] : parts_.persistence.states()) {
    for (const auto& [key, value] : state) notes.emplace_back(change_of({scene, key, value}));
  }
  for (const ObjectId object : parts_.world.objects.ids())
    notes.emplace_back(note::Object{object, parts_.persistence.scene_of(object)});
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
  const auto state = parts_.persistence.states().find(scene);
  if (state == parts_.persistence.states().end()) return;
  for (const auto& [key, value] : state->second) tell_all(change_of({scene, key, value}));
}

// What a restart or a restore does to the state shows in its commands.
void HostSession::relay_commands(Turn& turn) {
  for (relayed_ = std::max(relayed_, turn.first_command); relayed_ < turn.commands.size(); ++relayed_) {
    const Command& command = turn.commands[relayed_];
    if (const auto* reset = std::get_if<cmd::ResetScene>(&command)) {
      relay_reset(reset->scene);
    } else if (std::holds_alternative<cmd::SaveRestored>(command)) {
      relay_reset({});
    } else if (const auto* recall = std::get_if<cmd::RecallObject>(&command)) {
      tell_all(note::Object{recall->object, recall->scene});
    }
  }
}

// Its sender has yet to hear of the reset that makes a change stale, and will then undo it too.
void HostSession::accept(note::Change change, Turn& turn) {
  const auto reset = reset_at_.find(change.scene);
  const bool is_stale =
      change.generation < all_reset_at_ || (reset != reset_at_.end() && change.generation < reset->second);
  if (is_stale && parts_.world.guards.stamp_messages) return;
  parts_.persistence.apply(accepted_.emplace_back(std::move(change)).entry(), turn);
  tell_all(accepted_.back());
}

void HostSession::take_changes(Turn& turn) {
  relay_commands(turn);
  for (note::Change& change : changes_) {
    if (parts_.persistence.is_open(change.scene)) {
      accept(std::move(change), turn);
    } else {
      held_[change.scene].push_back(std::move(change));
    }
  }
  changes_.clear();
}

void HostSession::scene_opens(SceneId scene, Turn& turn) {
  auto held = held_.extract(scene);
  if (!held) return;
  relay_commands(turn);
  for (note::Change& change : held.mapped()) accept(std::move(change), turn);
}

void HostSession::tell_phase(Turn& turn) {
  Phases& phases = parts_.phases;
  if (std::exchange(told_epoch_, phases.epoch()) == phases.epoch()) return;
  keeps_quiet_ = !parts_.world.guards.agree_on_failure &&
                 (flow_.is_called_off() || (keeps_quiet_ && phases.current() == Phase::ready));
  keeps_quiet_ ? phases.forget_peers(turn) : tell_all(status());
}

void HostSession::send(Turn& turn) {
  relay_commands(turn);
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
      turn.command(cmd::Send{peer, sent_.emplace_back(std::exchange(client->second.message, {})), true});
  }
  addressed_.clear();
}

}  // namespace levelsim::core
