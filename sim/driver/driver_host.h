#pragma once

#include <deque>
#include <map>
#include <set>
#include <tuple>

#include "levelsim/atlas.h"
#include "levelsim/c/convert.h"
#include "sim/driver/failure.h"
#include "sim/driver/game_view.h"

namespace levelsim::foreign {

// What each holder wants of each scene.
class NeedBook {
 public:
  // Returns false if the need changes nothing.
  bool note(const cmd::Need& need);
  // Whether the same need was the last that its holder stated for its scene.
  bool is_repeat(const cmd::Need& need) const;
  Want greatest(SceneId scene) const;

 private:
  using Key = std::tuple<SceneId, Holder::Kind, std::uint32_t>;

  std::map<Key, Want> wants_;
  std::set<Key> withdrawn_;  // at any time
};

// Owns the text and the lists that one tick's commands point to.
class CommandStore {
 public:
  // Copies what the command points to, and points it at the copies. Throws Failure past 64 MB.
  void adopt(Command& command);
  void clear();

 private:
  std::deque<std::string> texts_;
  std::deque<std::vector<StateEntry>> entries_;
  std::size_t size_ = 0;  // in bytes
};

// The state of one driver instance: the answers to its queries, and its command buffer.
class DriverHost {
 public:
  explicit DriverHost(const Atlas& world_atlas) : atlas(world_atlas), world(atlas.world()), view(world) {}

  // The most commands that one tick may give. Restarting a whole world takes a few for each scene.
  std::size_t most_commands() const { return 100'000 + 16 * world.scenes.size(); }

  // Notes the needs of scripts among the driver's own inputs.
  void take_inputs(std::span<const Input> inputs);
  // Submitted commands go to `commands` until `close`.
  void open(Commands& commands);
  void close() { commands_ = nullptr; }
  // Copies the command into the buffer, for CheckedDriver to validate. `origin` is the driver's file and
  // line, where those are known. Throws Failure outside a tick, and when the buffer is full.
  void submit(Command command, std::string origin = {});
  // The command that continues a scene's activation. The scene must be one of the world's.
  cmd::Work activation(SceneId scene, std::optional<Duration> limit) const;
  // The origin of the latest tick's command with that index, or nothing.
  std::string_view origin(std::size_t command) const;

  const Atlas& atlas;
  const World& world;
  GameView view;
  NeedBook asked;    // what scripts and core ask of the driver
  NeedBook reasons;  // the needs that the driver has stated
  bool gives_reasons = false;
  bool was_routine = false;  // the wake that the driver last returned

 private:
  static constexpr std::size_t longest_line = 2000;

  std::vector<std::string> early_lines_;  // logged outside a tick, and held for the next
  Commands* commands_ = nullptr;
  CommandStore store_;
  std::vector<std::string> origins_;
};

}  // namespace levelsim::foreign
