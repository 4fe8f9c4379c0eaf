#pragma once

#include "sim/check/net/net_state.h"

namespace levelsim::check {

// State or an object was given to a scene that was not there to take it.
class EarlyMessage : public NetCheck {
 public:
  using NetCheck::NetCheck;

  void on(const MachineState& where, const ev::StateApplied& e) const {
    if (is_there(where, e.scene)) return;
    report(where, {FindingKind::early_message, world.scenes[e.scene].name, now()}, [&] {
      return Explanation{fmt::format("early message at {}: {} was set in {} while that scene was still {}",
                                     to_text(now()), session.names[e.key], world.scenes[e.scene].name,
                                     name_of(where.run_state->scenes[e.scene].state)),
                         advise(hosts_state().guards.hold_messages, "hold_messages",
                                "Keep a message for a scene until that scene has loaded.")};
    });
  }

  void on(const MachineState& where, const ev::ObjectSpawned& e) const {
    // Without `adopt_objects` an object goes with the scene that it came from, which is another finding.
    if (!where.name || !hosts_state().guards.adopt_objects) return;
    const PersistentObject& object = world.objects[e.object];
    const auto moved = where.objects.find(e.object);
    const SceneId scene = moved == where.objects.end() ? object.origin : moved->second;
    if (!scene || is_there(where, scene)) return;
    report(where, {FindingKind::no_ground, object.name, now()}, [&] {
      return Explanation{
          fmt::format("no ground at {}: {} was spawned in {} while that scene was still {}", to_text(now()),
                      object.name, world.scenes[scene].name, name_of(where.run_state->scenes[scene].state)),
          advise(hosts_state().guards.hold_objects, "hold_objects",
                 "Spawn an object that the host sends only once its scene has loaded.")};
    });
  }

 private:
  static bool is_there(const MachineState& where, SceneId scene) {
    // A driver hears that a blocking read has failed only after the commands that it gave with it.
    const SceneRecord& record = where.run_state->scenes[scene];
    return record.is_resident() || record.state == SceneState::failed ||
           !where.run_state->known_events.has<ev::Loaded>();
  }
};

}  // namespace levelsim::check
