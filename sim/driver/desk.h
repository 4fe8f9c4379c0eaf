#pragma once

#include "levelsim/atlas.h"
#include "levelsim/c/convert.h"
#include "sim/driver/command_text.h"
#include "sim/driver/game_view.h"
#include "sim/driver/need_book.h"

namespace levelsim::foreign {

// What one instance of a driver works at: what it can look up, and where its commands go.
class Desk {
 public:
  explicit Desk(const Atlas& world_atlas) : atlas(world_atlas), world(atlas.world()), view(world) {}

  // The most that one tick may give. Restarting a whole world takes a few for each scene.
  std::size_t most_commands() const { return 100'000 + 16 * world.scenes.size(); }

  // Commands go to `commands` until `close`.
  void open(Commands& commands);
  void close() { commands_ = nullptr; }
  // These throw Failure. `origin` is the file and line, where that is known.
  void submit(const levelsim_command& flat, std::string origin = {});
  // Goes on with a scene's activation. `flat` gives the scene and the limit.
  void activate(levelsim_command flat, std::string origin = {});
  // Of that command of the latest tick, or empty.
  std::string_view origin(std::size_t command) const;

  const Atlas& atlas;
  const World& world;
  GameView view;
  NeedBook asked;    // of the driver, by scripts and by core
  NeedBook reasons;  // the driver's own
  bool gives_reasons = false;

 private:
  Commands* commands_ = nullptr;
  CommandStore store_;
  std::vector<std::string> origins_;
};

}  // namespace levelsim::foreign
