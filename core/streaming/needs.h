#pragma once

#include "levelsim/world.h"
#include "tick_context.h"

namespace levelsim::core {

// For each scene, the holders that need it. A scene is wanted as much as the greatest of their needs.
// All scenes draw on one pool of entries, so needing a scene for the first time allocates nothing.
class Needs {
 public:
  explicit Needs(std::size_t scenes) : scenes_(scenes) {}

  // Returns what the holder wanted before.
  Want set(SceneId scene, Holder holder, Want want, bool blocking);

  Want want(SceneId scene) const { return scenes_[scene].want; }
  bool is_blocking(SceneId scene) const { return scenes_[scene].blocking; }

 private:
  using EntryId = Id<struct NeedEntryTag>;

  struct Entry {
    Holder holder;
    Want want = Want::none;
    bool blocking = false;
    EntryId next;  // the scene's next entry, or the next spare entry
  };
  struct Holders {
    EntryId first;
    Want want = Want::none;  // `want` and `blocking` sum up the entries
    bool blocking = false;
  };

  // Takes the holder's entry off the list, sums up the others, and returns what the holder wanted.
  Want withdraw(Holders& holders, Holder holder);

  Table<SceneId, Holders> scenes_;
  Table<EntryId, Entry> pool_;
  EntryId spare_;
};

// The state that each scene should reach. It follows the needs, except that a scene which nobody needs
// lingers until its hysteresis ends.
class Residency {
 public:
  explicit Residency(const World& world) : world_(world), entries_(world.scenes.size()) {}

  // Returns Want::none, loaded or active.
  Want of(SceneId scene) const { return entries_[scene].target; }
  // Scenes that nobody needs, in the order in which they lost their last holder.
  const std::vector<SceneId>& lingering() const { return lingering_; }

  void follow(SceneId scene, Want want, GameTime now);
  // Ends the hysteresis of a scene that nobody wants.
  void drop(SceneId scene, GameTime now);
  // A lingering scene whose time is up. If there is none, asks to be woken when there will be.
  SceneId next_expired(TickContext& context) const {
    if (first_expiry_ <= context.tick.game_now) return first_expired(context.tick.game_now);
    if (!lingering_.empty()) context.wake_at(first_expiry_);
    return {};
  }

 private:
  struct Entry {
    Want target = Want::none;
    bool lingers = false;
    GameTime until;
    std::optional<GameTime> last_unload;
  };

  const Hysteresis& hysteresis(SceneId scene) const;
  SceneId first_expired(GameTime now) const;
  void stop_lingering(SceneId scene);

  const World& world_;
  Table<SceneId, Entry> entries_;
  std::vector<SceneId> lingering_;
  GameTime first_expiry_ = GameTime::max();
};

}  // namespace levelsim::core
