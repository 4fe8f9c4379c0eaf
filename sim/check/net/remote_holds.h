#pragma once

#include "sim/check/net/net_state.h"

namespace levelsim::check {

// The host let go of what a client needs, or a client kept what belonged to a session that is over.
class RemoteHolds : public NetCheck {
 public:
  using NetCheck::NetCheck;

  void on(const MachineState& where, const ev::UnloadRequested& e) const { judge_drop(where, e.scene); }
  void on(const MachineState& where, const ev::LoadCancelled& e) const { judge_drop(where, e.scene); }

  void conclude(std::optional<Ending> how) const {
    if (how != Ending::settled) return;
    for (const auto& [name, client] : session.clients()) {
      if (client.run_state != nullptr && client.on_client.connections > 0 && !client.on_client.open)
        judge_leftovers(client);
    }
  }

 private:
  // A client may gather its needs for this long before it sends them.
  static constexpr Duration grace = 500ms;

  static bool is_the_sessions(const SceneHolder& hold) {
    return hold.kind == Holder::Kind::player || hold.kind == Holder::Kind::level;
  }

  // Whether the host has had all that the client had sent by a time at which it needed the scene.
  bool was_told(const MachineState& client, SceneId scene) const {
    if (client.run_state == nullptr || !client.is_linked()) return false;
    const SceneRecord& record = client.run_state->scenes[scene];
    const Time told = std::max({record.needed_at, client.on_host.since, client.on_client.since}) + grace;
    if (told > now() || !std::ranges::any_of(record.holds, is_the_sessions)) return false;
    if (!hosts_state().known_events.has<ev::Received>())
      return told + session.setup.network.timeout.value_or(10s) <= now();
    return client.to_host.empty() || client.to_host.begin()->second > told;
  }

  void judge_drop(const MachineState& where, SceneId scene) const {
    if (where.name) return;
    for (const auto& entry : session.clients()) {
      const MachineState& client = entry.second;
      if (!was_told(client, scene)) continue;
      report(where, {FindingKind::unloaded_in_use, world.scenes[scene].name, now()}, [&] {
        const SceneRecord& record = client.run_state->scenes[scene];
        return Explanation{fmt::format("unloaded in use at {}: the host unloaded {}, although {} had needed "
                                       "it since {}; on that machine it was {}",
                                       to_text(now()), world.scenes[scene].name, session.name(client),
                                       to_text(record.needed_at), name_of(record.state)),
                           advise(hosts_state().guards.hold_for_loaders, "hold_for_loaders",
                                  "Keep a scene on the host from when a client needs it, not only from when "
                                  "the client has loaded it.")};
      });
    }
  }

  void judge_leftovers(const MachineState& client) const {
    for (const auto& entry : client.run_state->scenes) {
      // A scene with no holder at all is an ordinary leak.
      if (!entry.value.is_resident() || !std::ranges::any_of(entry.value.holds, is_the_sessions)) continue;
      report(client, {FindingKind::leak, world.scenes[entry.key].name, now()}, [&] {
        return Explanation{
            fmt::format("leak at {}: the session ended at {}, and {} is still {} for {}", to_text(now()),
                        to_text(client.on_client.since), world.scenes[entry.key].name,
                        name_of(entry.value.state), holders_of(*client.run_state, entry.key)),
            advise(hosts_state().guards.end_session, "end_session",
                   "When a session ends, release its scenes, also those that are still loading.")};
      });
    }
  }
};

}  // namespace levelsim::check
