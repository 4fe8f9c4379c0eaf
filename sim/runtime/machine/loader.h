#pragma once

#include <deque>

#include "sim/runtime/machine/disk.h"
#include "sim/runtime/machine/memory.h"

namespace levelsim {

// The engine's loader: takes a scene from a request, over the disk and the main thread's share of the
// work, to loaded. In an engine with a single queue it also decides when an unload has its turn.
class Loader {
 public:
  class Client {
   public:
    virtual ~Client() = default;
    virtual void load_ended(SceneId scene, bool ok) = 0;
    virtual void unload_ended(SceneId scene) = 0;
  };

  Loader(Hardware& hardware, Memory& memory, Client& client);

  // Claims the scene's memory. The client releases it.
  void load(SceneId scene, bool hold, bool fails);
  void cancel(SceneId scene);
  // Stalls the frame until the scene's load has ended.
  void await(SceneId scene);
  void unload(SceneId scene);
  // Lets the scene through, if it is the one that holds the queue.
  void let_through(SceneId scene);

  // Once a frame, before the driver's tick.
  void poll() {
    while (const SceneId scene = disk_.advance(hardware_.journal.now())) read_ended(scene);
    if (!finishing_.empty()) finish_reads();
  }
  // A time not after now means the next frame.
  Time next_change() const { return finishing_.empty() ? disk_.earliest_end() : Time{}; }

 private:
  struct Load {
    bool in_flight = false, on_disk = false, hold = false, fails = false, instant = false;
    Bytes size;
    Duration stall{};
    std::int64_t unfinished = 0;  // objects that the main thread has yet to see to
  };
  struct Turn {
    SceneId scene;
    bool unloads;
  };

  Bytes take_assets(SceneId scene);
  void drop_assets(SceneId scene);
  void start(SceneId scene);
  void take_turns();
  void read_ended(SceneId scene);
  bool finish(SceneId scene, Duration& budget);
  void end(SceneId scene);
  void finish_reads();
  void force(SceneId scene);

  Hardware& hardware_;
  Memory& memory_;
  Client& client_;
  Disk disk_;
  Table<SceneId, Load> loads_;
  Table<AssetId, SceneId> carriers_;  // the read that brings each asset in
  std::deque<SceneId> finishing_;
  std::deque<Turn> turns_;  // of a single queue; the first is under way if `busy_`
  bool busy_ = false;
  SceneId held_;
};

}  // namespace levelsim
