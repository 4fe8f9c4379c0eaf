#pragma once

#include "sim/check/net/net_state.h"

namespace levelsim::check {

// The host and a client differ, and nothing is pending that could bring them together.
class Disagreement : public NetCheck {
 public:
  using NetCheck::NetCheck;

  void conclude(std::optional<Ending> how) const {
    // If the host is stuck in a phase, that is the finding.
    if (!how || how == Ending::outlasted || hosts_state().waits.phase() != Phase::ready) return;
    for (const auto& [name, client] : session.clients()) {
      if (client.run_state != nullptr && client.run_state->has_ended) judge(client, how == Ending::settled);
    }
  }

 private:
  void judge(const MachineState& client, bool is_settled) const {
    const std::string_view who = session.name(client);
    if (client.on_host.open != client.on_client.open) {
      return differ(
          client, "connection",
          fmt::format("only {} believes that they are connected", client.on_host.open ? host_name : who),
          "End a connection on both sides.");
    }
    if (!client.on_host.open) return;
    const Waits& waits = client.run_state->waits;
    const Wait* open = waits.first_open();
    if (waits.phase() != Phase::ready) {
      if (open != nullptr && session.names[open->who] != host_name) return;  // its own soft lock
      return differ(
          client, "phase",
          fmt::format("the host is ready, but {} is still in {}", who, name_of(waits.phase())),
          advise(hosts_state().guards.agree_on_failure, "agree_on_failure",
                 "Tell every client of each phase, also when a transition fails or is called off."));
    }
    if (judge_level(client) && is_settled) judge_scenes(client);
  }

  bool judge_level(const MachineState& client) const {
    const LevelId ours = session.host().level, theirs = client.level;
    const auto place = [&](const MachineState& member) {
      if (!member.level) return std::string("no level");
      const std::optional<Point> offset = member.run_state->levels.offset(world.levels[member.level].space);
      return world.levels[member.level].name + (offset ? " at " + to_text(*offset) : "");
    };
    const SpaceId space = ours ? world.levels[ours].space : open_world;
    if (ours == theirs && hosts_state().levels.offset(space) == client.run_state->levels.offset(space))
      return true;
    differ(client, "level",
           fmt::format("the host is in {}, but {} is in {}", place(session.host()), session.name(client),
                       place(client)),
           "Send the level and its placement to each client, a late joiner too, and drop one that cannot "
           "load it.");
    return false;
  }

  void judge_scenes(const MachineState& client) const {
    const RunState& host = hosts_state();
    for (const auto& entry : client.run_state->players) {
      if (entry.value.presence != Player::Presence::standing) continue;
      for (const std::uint32_t ground : entry.value.inside(Layer::ground)) {
        const SceneId scene(ground);
        if (!client.run_state->scenes[scene].is_active() || host.scenes[scene].is_resident() ||
            host.scenes[scene].abandoned)
          continue;
        differ(client, host.name(scene),
               fmt::format("{} stands in {}, which the host has not loaded", session.name(client),
                           host.name(scene)),
               "Make the host keep every scene loaded that a client needs.");
      }
    }
    for (const auto& entry : client.run_state->scenes) {
      if (!entry.value.is_active() || !host.scenes[entry.key].is_active()) continue;
      const auto found = values_of(client.state, entry.key),
                 expected = values_of(host.state.values(), entry.key);
      if (std::equal(found.first, found.second, expected.first, expected.second)) continue;
      differ(client, host.name(entry.key),
             fmt::format("{} differs from the host's: {}", host.name(entry.key),
                         first_difference(host, Values(found.first, found.second),
                                          Values(expected.first, expected.second))),
             "Send every change of state to every client, and keep it there until its scene is ready.");
    }
  }

  void differ(const MachineState& client, std::string_view subject, const std::string& how,
              const std::string& advice) const {
    report(client, {FindingKind::disagreement, subject, now()}, [&] {
      return Explanation{
          fmt::format("disagreement at {}: the game has come to rest, and {}", to_text(now()), how), advice};
    });
  }
};

}  // namespace levelsim::check
