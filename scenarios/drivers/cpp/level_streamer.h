#pragma once

// A game's own streaming manager. It knows nothing of levelsim: driver.cpp stands in for its engine.
// Define STREAMER_FIXED to mend its bug.

#include <vector>

namespace game {

class Engine {
 public:
  virtual ~Engine() = default;

  virtual void load_async(int level) = 0;    // calls LevelStreamer::on_loaded in a later frame
  virtual bool add_to_world(int level) = 0;  // does one frame's share, and says whether all is done
  virtual void unload(int level) = 0;        // calls LevelStreamer::on_unloaded in a later frame
};

class LevelStreamer {
 public:
  static LevelStreamer& instance() {
    static LevelStreamer streamer;
    return streamer;
  }

  void start(Engine& engine, int levels) {
    engine_ = &engine;
    levels_.resize(static_cast<std::size_t>(levels));
  }

  void acquire(int id) {
    Level& level = at(id);
    ++level.references;
#ifdef STREAMER_FIXED
    level.unload_in = -1;  // someone has come back during the grace period
#endif
  }

  void release(int id) {
    Level& level = at(id);
    if (--level.references == 0 && is_resident(level)) level.unload_in = grace_seconds;
  }

  void on_loaded(int id, bool ok) {
    Level& level = at(id);
    level.state = ok ? State::adding : State::unloaded;
    // The last reference may have gone while the level was loading.
    if (ok && level.references == 0) level.unload_in = grace_seconds;
  }

  void on_unloaded(int id) { at(id).state = State::unloaded; }

  void update(double seconds) {
    for (int id = 0; id < static_cast<int>(levels_.size()); ++id) {
      Level& level = at(id);
      if (level.state == State::unloaded && level.references > 0) {
        level.state = State::loading;
        engine_->load_async(id);
      } else if (level.unload_in >= 0 && (level.unload_in -= seconds) < 0) {
        level.state = State::unloading;
        engine_->unload(id);
      } else if (level.state == State::adding && engine_->add_to_world(id)) {
        level.state = State::visible;
      }
    }
  }

 private:
  static constexpr double grace_seconds = 5;

  enum class State { unloaded, loading, adding, visible, unloading };
  struct Level {
    State state = State::unloaded;
    int references = 0;
    double unload_in = -1;  // seconds, or negative if no unload is planned
  };

  static bool is_resident(const Level& level) {
    return level.state == State::adding || level.state == State::visible;
  }
  Level& at(int id) { return levels_[static_cast<std::size_t>(id)]; }

  Engine* engine_ = nullptr;
  std::vector<Level> levels_;
};

}  // namespace game
