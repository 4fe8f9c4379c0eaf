#pragma once

#include "levelsim/c/convert.h"

namespace levelsim::c {

// The manager believes what a host reports. WorkOrders follows each scene through the manager's commands, so
// that the C interface can refuse a report that cannot be true.
class WorkOrders {
 public:
  explicit WorkOrders(const World& world) : world_(world), scenes_(world.scenes.size()) {}

  // Takes all of a tick's inputs, or none.
  Problem take(std::span<const Input> inputs);
  void note(const Commands& commands);

 private:
  enum class Stage : std::uint8_t { absent, reading, loaded, unloading };
  struct Progress {
    Stage stage = Stage::absent;
    Counts on;
  };

  const char* take(const Input& input);
  const char* take(const in::WorkDone& done);
  Progress& change(SceneId scene);

  const World& world_;
  Table<SceneId, Progress> scenes_;
  std::vector<std::pair<SceneId, Progress>> undo_;
};

}  // namespace levelsim::c
