#pragma once

// The fields that each kind of input and command uses, as levelsim/c/port.h documents them.

#include "c/values.h"

namespace levelsim::c {

inline constexpr Range a_player{0, LEVELSIM_MAX_PLAYER}, a_peer{0, LEVELSIM_MAX_PARTICIPANT},
    a_participant{1, LEVELSIM_MAX_PARTICIPANT}, an_awaited{0, LEVELSIM_MAX_PARTICIPANT};

// An id goes in the field that its type names.
// clang-format off
void map_id(auto& m, Is<SceneId> auto& id, auto& f) { m.whole("scene", id, f.scene, below(m.world().scenes.size())); }
void map_id(auto& m, Is<SpaceId> auto& id, auto& f) { m.whole("space", id, f.space, below(m.world().spaces.size())); }
void map_id(auto& m, Is<LevelId> auto& id, auto& f) { m.whole("level", id, f.level, below(m.world().levels.size())); }
void map_id(auto& m, Is<VolumeId> auto& id, auto& f) { m.whole("volume", id, f.volume, below(m.world().volumes.size())); }
void map_id(auto& m, Is<ObjectId> auto& id, auto& f) { m.whole("object", id, f.object, below(m.world().objects.size())); }
void map_id(auto& m, Is<PlayerId> auto& id, auto& f) { m.whole("player", id, f.player, a_player); }
void map_id(auto& m, Is<PeerId> auto& id, auto& f) { m.whole("peer", id, f.peer, a_peer); }
void map_id(auto& m, Is<ParticipantId> auto& id, auto& f) { m.whole("who", id, f.who, a_participant); }
void map_id(auto& m, Is<RequestId> auto& id, auto& f) { m.whole("request", id, f.request, any_id); }
void map_id(auto& m, Is<Epoch> auto& id, auto& f) { m.whole("epoch", id, f.epoch, any_id); }
// clang-format on

void map_scene_if_any(auto& m, auto& id, auto& f) {
  m.whole("scene", id, f.scene, below(m.world().scenes.size()).or_no_id());
}

void map_ticket(auto& m, auto& ticket, auto& f, Range who) {
  m.whole("who", ticket.who, f.who, who);
  map_id(m, ticket.epoch, f);
}

void map_place(auto& m, auto& place, auto& f) {
  map_id(m, place.space, f);
  m.part("at", place.point, f.at);
}

void map(auto& m, Is<StateEntry> auto& entry, auto& f) {
  map_id(m, entry.scene, f);
  m.text("key", entry.key, f.key);
  m.text("value", entry.value, f.value);
}

// Inputs

void map(auto& m, Is<in::PlayerArriving> auto& v, auto& f) {
  map_id(m, v.player, f);
  map_place(m, v.place, f);
  m.whole("how", v.how, f.how, up_to(Arrival::carried));
}
void map(auto& m, Is<in::PlayerMoved> auto& v, auto& f) {
  map_id(m, v.player, f);
  map_id(m, v.space, f);
  m.part("from", v.leg.from, f.from);
  m.part("to", v.leg.to, f.to);
  m.whole("start_ns", v.leg.start, f.start_ns, a_time);
  m.whole("end_ns", v.leg.end, f.end_ns, {encode(v.leg.start), a_time.high});
}
void map(auto& m, Is<in::ViewpointMoved> auto& v, auto& f) {
  map_id(m, v.player, f);
  m.part("at", v.offset, f.at);
}
void map(auto& m, Is<in::PlayerLeft> auto& v, auto& f) { map_id(m, v.player, f); }
void map(auto& m, Is<in::ReadEnded> auto& v, auto& f) {
  map_id(m, v.scene, f);
  m.whole("ok", v.ok, f.ok, a_flag);
}
void map(auto& m, Is<in::WorkDone> auto& v, auto& f) {
  map_id(m, v.scene, f);
  m.whole("step", v.step, f.step, up_to(Step::tear_down));
  m.part("counts", v.counts, f.counts);
}
void map(auto& m, Is<in::SceneUnloaded> auto& v, auto& f) { map_id(m, v.scene, f); }
void map(auto& m, Is<in::VolumeSwitched> auto& v, auto& f) {
  map_id(m, v.volume, f);
  m.whole("enabled", v.enabled, f.enabled, a_flag);
}
void map(auto& m, Is<in::ScriptNeeds> auto& v, auto& f) {
  m.whole("script", v.script, f.script, any_id.or_no_id());
  map_id(m, v.scene, f);
  m.whole("want", v.want, f.want, up_to(Want::active));
  m.whole("blocking", v.blocking, f.blocking, a_flag);
}
void map(auto& m, Is<in::ParticipantJoined> auto& v, auto& f) {
  map_id(m, v.who, f);
  m.whole("tags", v.tags, f.tags, any_bits);
}
void map(auto& m, Is<in::ParticipantLeft> auto& v, auto& f) { map_id(m, v.who, f); }
void map(auto& m, Is<in::TicketTaken> auto& v, auto& f) { map_ticket(m, v.ticket, f, a_participant); }
void map(auto& m, Is<in::Reported> auto& v, auto& f) { map_ticket(m, v.ticket, f, a_participant); }
void map(auto& m, Is<in::TransitionRequested> auto& v, auto& f) {
  map_id(m, v.request, f);
  map_id(m, v.level, f);
}
void map(auto& m, Is<in::RestartRequested> auto& v, auto& f) {
  map_id(m, v.request, f);
  m.whole("tags", v.tags, f.tags, any_bits);
}
void map(auto& m, Is<in::SaveRequested> auto& v, auto& f) {
  map_id(m, v.request, f);
  m.text("slot", v.slot, f.slot);
}
void map(auto& m, Is<in::RestoreRequested> auto& v, auto& f) {
  map_id(m, v.request, f);
  m.text("slot", v.slot, f.slot);
  m.whole("back", v.back, f.back, {INT32_MIN, INT32_MAX});
}
void map(auto& m, Is<in::StateChanged> auto& v, auto& f) { map(m, v.entry, f); }
void map(auto& m, Is<in::ObjectMoved> auto& v, auto& f) {
  map_id(m, v.object, f);
  map_scene_if_any(m, v.scene, f);
}
void map(auto& m, Is<in::FileEnded> auto& v, auto& f) {
  m.whole("status", v.status, f.status, up_to(FileStatus::failed));
  m.text("data", v.data, f.data);
}
void map(auto& m, Is<in::Connected> auto& v, auto& f) {
  map_id(m, v.peer, f);
  m.whole("who", v.seat, f.who, a_participant.or_no_id());
}
void map(auto& m, Is<in::Disconnected> auto& v, auto& f) {
  map_id(m, v.peer, f);
  m.whole("how", v.why, f.how, up_to(Parting::silent));
}
void map(auto& m, Is<in::Message> auto& v, auto& f) {
  map_id(m, v.from, f);
  m.text("data", v.data, f.data);
}

// Commands

inline Range holders_of(Holder::Kind kind, const World& world) {
  switch (kind) {
    case Holder::Kind::player: return a_player;
    case Holder::Kind::level: return below(world.levels.size());
    case Holder::Kind::peer: return a_peer;
    default: return any_id.or_no_id();
  }
}

void map(auto& m, Is<cmd::Need> auto& v, auto& f) {
  map_id(m, v.scene, f);
  m.whole("holder_kind", v.holder.kind, f.holder_kind, up_to(Holder::Kind::peer));
  m.whole("holder", v.holder.index, f.holder, holders_of(v.holder.kind, m.world()));
  m.whole("want", v.want, f.want, up_to(Want::active));
}
void map(auto& m, Is<cmd::Read> auto& v, auto& f) {
  map_id(m, v.scene, f);
  m.whole("hold", v.hold, f.hold, a_flag);
}
void map(auto& m, Is<cmd::AwaitRead> auto& v, auto& f) { map_id(m, v.scene, f); }
void map(auto& m, Is<cmd::CancelRead> auto& v, auto& f) { map_id(m, v.scene, f); }
void map(auto& m, Is<cmd::GiveUp> auto& v, auto& f) { map_id(m, v.scene, f); }
void map(auto& m, Is<cmd::Work> auto& v, auto& f) {
  map_id(m, v.scene, f);
  m.whole("step", v.step, f.step, up_to(Step::tear_down));
  m.part("counts", v.counts, f.counts);
  m.whole("limit_ns", v.limit, f.limit_ns, a_duration.or_unset());
  m.whole("batch", v.batch, f.batch, a_count);
  m.whole("pool", v.pool, f.pool, up_to(Step::tear_down));
}
void map(auto& m, Is<cmd::Unload> auto& v, auto& f) {
  map_id(m, v.scene, f);
  m.whole("sliced", v.sliced, f.sliced, a_flag);
}
void map(auto& /*m*/, Is<cmd::Sweep> auto& /*v*/, auto& /*f*/) {}
void map(auto& m, Is<cmd::VolumeTests> auto& v, auto& f) {
  m.whole("per_frame", v.per_frame, f.per_frame, a_count);
}
void map(auto& m, Is<cmd::Announce> auto& v, auto& f) {
  m.whole("phase", v.phase, f.phase, up_to(Phase::restart_done));
  map_id(m, v.epoch, f);
  m.whole("tags", v.tags, f.tags, any_bits);
}
void map(auto& m, Is<cmd::OpenWait> auto& v, auto& f) { map_ticket(m, v.ticket, f, an_awaited); }
void map(auto& m, Is<cmd::CloseWait> auto& v, auto& f) {
  map_ticket(m, v.ticket, f, an_awaited);
  m.whole("how", v.how, f.how, up_to(WaitEnd::interrupted));
}
void map(auto& m, Is<cmd::CleanUp> auto& v, auto& f) { map_id(m, v.who, f); }
void map(auto& m, Is<cmd::Answer> auto& v, auto& f) {
  map_id(m, v.request, f);
  m.whole("outcome", v.outcome, f.outcome, up_to(Outcome::failed));
  m.text("reason", v.reason, f.reason);
}
void map(auto& m, Is<cmd::PlaceLevel> auto& v, auto& f) {
  map_id(m, v.level, f);
  m.part("at", v.offset, f.at);
}
void map(auto& m, Is<cmd::SignalLevel> auto& v, auto& f) {
  map_id(m, v.level, f);
  m.whole("signal", v.signal, f.signal, up_to(LevelSignal::unloaded));
}
void map(auto& m, Is<cmd::EnterLevel> auto& v, auto& f) {
  map_id(m, v.level, f);
  m.part("at", v.camera_target, f.at);
}
void map(auto& m, Is<cmd::ShowHud> auto& v, auto& f) {
  m.text("hud", v.hud, f.hud);
  m.whole("switched", v.switched, f.switched, a_flag);
}
void map(auto& m, Is<cmd::ResetScene> auto& v, auto& f) { map_id(m, v.scene, f); }
void map(auto& m, Is<cmd::MovePlayer> auto& v, auto& f) {
  map_id(m, v.player, f);
  map_place(m, v.place, f);
}
void map(auto& m, Is<cmd::Admit> auto& v, auto& f) { map_id(m, v.player, f); }
void map(auto& m, Is<cmd::TurnAway> auto& v, auto& f) { map_id(m, v.player, f); }
void map(auto& m, Is<cmd::ApplyState> auto& v, auto& f) { map(m, v.entry, f); }
void map(auto& m, Is<cmd::SaveRestored> auto& v, auto& f) {
  map_id(m, v.request, f);
  m.length("entries", v.entries, f.entry_count);
  m.each("entries", v.entries, f.entries, [&](auto& entry, auto& flat) { map(m, entry, flat); });
}
void map(auto& m, Is<cmd::SpawnObject> auto& v, auto& f) {
  map_id(m, v.object, f);
  map_scene_if_any(m, v.owner, f);
}
void map(auto& m, Is<cmd::AdoptObject> auto& v, auto& f) {
  map_id(m, v.object, f);
  map_scene_if_any(m, v.owner, f);
}
void map(auto& m, Is<cmd::DestroyObject> auto& v, auto& f) { map_id(m, v.object, f); }
void map(auto& m, Is<cmd::RecallObject> auto& v, auto& f) {
  map_id(m, v.object, f);
  map_scene_if_any(m, v.scene, f);
}
void map(auto& m, Is<cmd::FileOp> auto& v, auto& f) {
  m.whole("verb", v.verb, f.verb, up_to(FileVerb::remove));
  m.text("path", v.path, f.path);
  m.text("target", v.target, f.target);
  m.text("data", v.data, f.data);
}
void map(auto& m, Is<cmd::Send> auto& v, auto& f) {
  map_id(m, v.to, f);
  m.text("data", v.data, f.data);
  m.whole("ordered", v.ordered, f.ordered, a_flag);
}
void map(auto& m, Is<cmd::Disconnect> auto& v, auto& f) {
  map_id(m, v.peer, f);
  m.text("reason", v.reason, f.reason);
}

// A kind is its alternative's place, counted from one so that a struct of zeros is refused.
template <class Variant>
requires Is<Variant, Input> || Is<Variant, Command>
void map(auto& m, Variant& v, auto& f) {
  std::int64_t kind = encode(v) + 1;
  m.whole("kind", kind, f.kind, {1, std::variant_size_v<Variant>});
  if constexpr (!std::is_const_v<Variant>) choose(v, kind - 1);
  std::visit([&](auto& which) { map(m, which, f); }, v);
}
static_assert(std::variant_size_v<Input> == LEVELSIM_IN_MESSAGE &&
                  std::variant_size_v<Command> == LEVELSIM_CMD_DISCONNECT,
              "a new kind goes last, and into levelsim/c/port.h too");

void map(auto& m, Is<Tick> auto& v, auto& f) {
  m.whole("now_ns", v.now, f.now_ns, a_time);
  m.whole("game_now_ns", v.game_now, f.game_now_ns, a_time);
  m.whole("allowance_ns", v.allowance, f.allowance_ns, {-a_duration.high, a_duration.high});
  m.whole("ceiling", v.ceiling, f.ceiling, Range{0, INT64_MAX}.or_unset());
  m.whole("paused", v.paused, f.paused, a_flag);
  m.whole("client", v.client, f.client, a_flag);
}

void map_output(auto& m, auto& wake, auto& commands, auto& f) {
  m.length("commands", commands, f.command_count);
  m.each("commands", commands, f.commands, [&](auto& command, auto& flat) { map(m, command, flat); });
  m.whole("wake_at_ns", wake.at, f.wake_at_ns, any_bits);
  m.whole("routine", wake.routine, f.routine, a_flag);
}

}  // namespace levelsim::c
