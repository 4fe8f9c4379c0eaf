#pragma once

#include <deque>

#include "sim/check/net/net_state.h"

namespace levelsim::check {

// Follows a client's change of state to the host, which must not apply it to a later copy of the scene.
class RemoteChanges : public NetCheck {
 public:
  using NetCheck::NetCheck;

  void on(const MachineState& where, const ev::StateSet& e) {
    constexpr std::size_t most = 1024;
    if (!where.name) return;
    if (changes_.size() == most) changes_.pop_front();
    changes_.push_back({e, where.name, now(),
                        where.run_state->known_events.has<ev::Received>() ? where.heard_up_to : now()});
  }
  void on(const MachineState& where, const ev::SceneReset& e) {
    if (!where.name) reset_at_[e.scene] = now();
  }

  void on(const MachineState& where, const ev::StateApplied& e) {
    const auto matches = [&](const Change& change) {
      return change.set.scene == e.scene && change.set.key == e.key && change.set.value == e.value;
    };
    if (where.name || std::ranges::none_of(changes_, matches)) return;
    const Values& known = where.run_state->state.values();
    if (const auto old = known.find({e.scene, e.key}); old != known.end() && old->second == e.value) return;
    const auto reset = reset_at_.find(e.scene);
    const Time reset_at = reset == reset_at_.end() ? Time{} : reset->second;
    auto found = std::ranges::find_if(
        changes_, [&](const Change& change) { return matches(change) && change.heard_up_to >= reset_at; });
    if (found == changes_.end()) {
      found = std::ranges::find_if(changes_, matches);
      tell(where, *found, reset_at);
    }
    // From here on, the changed value is what the host's scene ought to hold.
    where.run_state->state.on(found->set);
    changes_.erase(found);
  }

  void keep_names(const NamesInUse& names_in_use) const {
    for (const Change& change : changes_) {
      names_in_use.keep(change.set.key);
      names_in_use.keep(change.set.value);
    }
  }

 private:
  struct Change {
    ev::StateSet set;
    Name by;
    Time at, heard_up_to;
  };

  void tell(const MachineState& where, const Change& change, Time reset_at) const {
    const std::string_view scene = world.scenes[change.set.scene].name;
    report(where, {FindingKind::dirty_restart, scene, now()}, [&] {
      return Explanation{
          fmt::format("dirty restart at {}: {} set {} in {} at {}, before it had heard of the reset at "
                      "{}, and the host applied that to the reset scene",
                      to_text(now()), session.names[change.by], session.names[change.set.key], scene,
                      to_text(change.at), to_text(reset_at)),
          advise(hosts_state().guards.stamp_messages, "stamp_messages",
                 "Number each scene's resets, send the number with each message, and drop a message with an "
                 "old number.")};
    });
  }

  std::map<SceneId, Time> reset_at_;  // on the host
  std::deque<Change> changes_;        // the changes that the host has not applied
};

}  // namespace levelsim::check
