#include "net/client_session.h"

#include <utility>

namespace levelsim::core {

void ClientSession::begin_tick() { heard_.clear(); }

void ClientSession::on(const in::Connected& connected) {
  if (std::exchange(connected_, true)) return;
  flow_.connect(connected.seat);
  for (const SceneId scene : parts_.world.scenes.ids()) {
    if (parts_.streamer.want(scene) != Want::none) restated_.push_back(scene);
  }
}

void ClientSession::on(const in::Disconnected& /*disconnected*/) {
  connected_ = false;
  flow_.disconnect();
  waiting_.clear();
  message_.clear();
  told_.clear();
  generation_ = {};
}

void ClientSession::on(const in::Message& message, Turn& turn) {
  if (!connected_) return;
  std::optional<std::vector<Note>> notes = read_notes(message.data, parts_.world);
  if (!notes) return turn.command(cmd::Disconnect{host_peer, unreadable_message});
  for (Note& note : *notes) waiting_.push_back(std::move(note));
}

void ClientSession::on(const in::StateChanged& changed) {
  const StateEntry& entry = changed.entry;
  if (connected_)
    append_note(message_,
                note::Change{entry.scene, std::string(entry.key), std::string(entry.value), generation_});
}

void ClientSession::hear(const note::Reset& reset, Turn& turn) {
  generation_ = reset.generation;
  Persistence& persistence = parts_.persistence;
  if (reset.scene) return persistence.forget_state(reset.scene, turn);
  while (!persistence.states().empty()) persistence.forget_state(persistence.states().begin()->first, turn);
}

void ClientSession::hear(const note::Change& change, Turn& turn) {
  if (!parts_.world.guards.hold_messages && !parts_.persistence.is_open(change.scene))
    return turn.command(cmd::ApplyState{change.entry()});
  parts_.persistence.apply(change.entry(), turn);
}

void ClientSession::hear(const note::Object& object, Turn& turn) {
  parts_.persistence.recall(object.object, object.scene, turn);
  if (!parts_.world.guards.hold_objects && object.scene && !parts_.persistence.is_open(object.scene))
    turn.command(cmd::SpawnObject{object.object, object.scene});
}

void ClientSession::update(Turn& turn) {
  flow_.watch(turn);
  while (!waiting_.empty() && flow_.is_in_session()) {
    const auto* status = std::get_if<note::Status>(&waiting_.front());
    if (status != nullptr && !flow_.follow(*status, turn)) break;
    std::visit([&](const auto& what) { hear(what, turn); }, heard_.emplace_back(std::move(waiting_.front())));
    waiting_.pop_front();
  }
  flow_.catch_up(turn);
  parts_.persistence.update(turn);
}

void ClientSession::send(Turn& turn) {
  for (std::size_t i = turn.first_command; i < turn.commands.size(); ++i) {
    if (const auto* need = std::get_if<cmd::Need>(&turn.commands[i])) restated_.push_back(need->scene);
  }
  const Streamer& streamer = parts_.streamer;
  for (const SceneId scene : restated_) {
    const bool counts = connected_ && (parts_.world.guards.hold_for_loaders || streamer.is_loaded(scene));
    const Want want = counts ? streamer.want(scene) : Want::none;
    if (std::exchange(told_[scene], want) != want) append_note(message_, note::Need{scene, want});
    if (want == Want::none) told_.erase(scene);
  }
  restated_.clear();
  sent_ = std::exchange(message_, {});
  if (!sent_.empty()) turn.command(cmd::Send{host_peer, sent_, true});
}

}  // namespace levelsim::core
