#pragma once

#include <deque>

#include "sim/check/net/session.h"

namespace levelsim::check {

// Follows a client's change of state to the host, which must not apply it to a later copy of the scene.
class RemoteChanges : public NetCheck {
 public:
  using NetCheck::NetCheck;

  void on(const Member& where, const ev::StateSet& e) {
    constexpr std::size_t most = 1024;
    if (!where.name) return;
    if (changes_.size() == most) changes_.pop_front();
    changes_.push_back({e, where.name, where.on_client.connections, now()});
  }
  void on(const Member& where, const ev::SceneReset& e) {
    for (Change& change : changes_) {
      // A client resets its scenes when it joins again, which undoes nothing.
      const bool undoes =
          !where.name || (where.name == change.by && where.on_client.connections == change.connection);
      if (undoes && change.set.scene == e.scene && !change.reset_at) change.reset_at = now();
    }
  }

  void on(const Member& where, const ev::StateApplied& e) {
    const auto matches = [&](const Change& change) {
      return change.set.scene == e.scene && change.set.key == e.key && change.set.value == e.value;
    };
    if (where.name || std::ranges::none_of(changes_, matches)) return;
    const Values& known = where.ledger->state.values();
    if (const auto old = known.find({e.scene, e.key}); old != known.end() && old->second == e.value) return;
    auto found = std::ranges::find_if(
        changes_, [&](const Change& change) { return matches(change) && !change.reset_at; });
    if (found == changes_.end()) found = std::ranges::find_if(changes_, matches);
    if (const std::optional<Time> reset_at = found->reset_at) tell(where, *found, *reset_at);
    // From here on it is what the host's scene ought to hold.
    where.ledger->state.on(found->set);
    changes_.erase(found);
  }

  void keep_names(const NameCensus& census) const {
    for (const Change& change : changes_) {
      census.keep(change.set.key);
      census.keep(change.set.value);
    }
  }

 private:
  struct Change {
    ev::StateSet set;
    Name by;
    std::int64_t connection;
    Time at;
    std::optional<Time> reset_at;  // since, on the host or on its own machine
  };

  void tell(const Member& where, const Change& change, Time reset_at) const {
    const std::string_view scene = world.scenes[change.set.scene].name;
    report(where, {FindingKind::dirty_restart, scene, now()}, [&] {
      return Story{
          fmt::format(
              "dirty restart at {}: {} set {} in {} at {}, and that was applied after the reset at {}",
              to_text(now()), session.names[change.by], session.names[change.set.key], scene,
              to_text(change.at), to_text(reset_at)),
          advise(world.guards.stamp_messages, "stamp_messages",
                 "Stamp each message with the copy of the scene that it is for, and drop those for an "
                 "earlier one.")};
    });
  }

  std::deque<Change> changes_;  // that the host has not applied
};

}  // namespace levelsim::check
