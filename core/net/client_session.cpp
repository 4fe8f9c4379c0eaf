#include "net/client_session.h"

#include <utility>

namespace levelsim::core {

void ClientSession::begin_tick() { heard_.clear(); }

void ClientSession::on(const in::Connected& connected) {
  if (std::exchange(connected_, true)) return;
  flow_.connect(connected.seat);
  for (const SceneId scene : systems_.world.scenes.ids()) {
    if (systems_.streaming.want(scene) != Want::none) restated_.push_back(scene);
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

void ClientSession::on(const in::Message& message, TickContext& context) {
  if (!connected_) return;
  std::optional<std::vector<Note>> notes = read_notes(message.data, systems_.world);
  if (!notes) return context.command(cmd::Disconnect{host_peer, unreadable_message});
  for (Note& note : *notes) waiting_.push_back(std::move(note));
}

void ClientSession::on(const in::StateChanged& changed) {
  const StateEntry& entry = changed.entry;
  if (connected_)
    append_note(message_,
                note::Change{entry.scene, std::string(entry.key), std::string(entry.value), generation_});
}

void ClientSession::hear(const note::Reset& reset, TickContext& context) {
  generation_ = reset.generation;
  Persistence& persistence = systems_.persistence;
  if (reset.scene) return persistence.forget_state(reset.scene, context);
  while (!persistence.states().empty())
    persistence.forget_state(persistence.states().begin()->first, context);
}

void ClientSession::hear(const note::Change& change, TickContext& context) {
  if (!systems_.world.guards.hold_messages && !systems_.persistence.is_open(change.scene))
    return context.command(cmd::ApplyState{change.entry()});
  systems_.persistence.apply(change.entry(), context);
}

void ClientSession::hear(const note::Object& object, TickContext& context) {
  systems_.persistence.recall(object.object, object.scene, context);
  if (!systems_.world.guards.hold_objects && object.scene && !systems_.persistence.is_open(object.scene))
    context.command(cmd::SpawnObject{object.object, object.scene});
}

void ClientSession::update(TickContext& context) {
  flow_.watch(context);
  while (!waiting_.empty() && flow_.is_in_session()) {
    const auto* status = std::get_if<note::Status>(&waiting_.front());
    if (status != nullptr && !flow_.follow(*status, context)) break;
    std::visit([&](const auto& what) { hear(what, context); },
               heard_.emplace_back(std::move(waiting_.front())));
    waiting_.pop_front();
  }
  flow_.catch_up(context);
  systems_.persistence.update(context);
}

void ClientSession::send(TickContext& context) {
  restated_.insert(restated_.end(), changed_needs_.begin(), changed_needs_.end());
  changed_needs_.clear();
  const Streaming& streaming = systems_.streaming;
  for (const SceneId scene : restated_) {
    const bool counts = connected_ && (systems_.world.guards.hold_for_loaders || streaming.is_loaded(scene));
    const Want want = counts ? streaming.want(scene) : Want::none;
    if (std::exchange(told_[scene], want) != want) append_note(message_, note::Need{scene, want});
    if (want == Want::none) told_.erase(scene);
  }
  restated_.clear();
  sent_ = std::exchange(message_, {});
  if (!sent_.empty()) context.command(cmd::Send{host_peer, sent_, true});
}

Violation ClientSession::validate() const {
  if (!connected_ && (!told_.empty() || !waiting_.empty())) return "a session has outlived its connection";
  for (const auto& [scene, want] : told_) {
    if (systems_.streaming.want(scene) != want) return "the host was not told of a change in a need";
  }
  return flow_.validate();
}

}  // namespace levelsim::core
