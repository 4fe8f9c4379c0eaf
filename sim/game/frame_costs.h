#pragma once

#include "sim/game/game.h"
#include "sim/runtime/machine/frame_meter.h"

namespace levelsim::game {

// How long the platform's disk takes over a read when it has nothing else to do, without its chance delays.
Duration read_time(const DiskSpec& disk, Bytes bytes);

// Prices what a real game's frames did, and keeps the journal's clock. The game's own frames are all of one
// length, but the times in events include what slow frames would have added.
class FrameCosts {
 public:
  FrameCosts(const Game& game, Journal& journal, ChoiceSource& choices)
      : game_(game), journal_(journal), meter_(game.platform, journal, choices) {}

  // Ends the frames before that one.
  void move_to(std::int64_t frame);
  void finish();

  void charge(const note::Work& work);
  // The main thread waits `disk` for the file, and then builds its objects.
  void charge_blocking_load(const std::string& file, Duration disk);
  void charge_sleep(Duration time) { meter_.charge({}, WorkKind::stall, 0, time); }

 private:
  const SceneCosts* measured(const std::string& file) const;

  const Game& game_;
  Journal& journal_;
  FrameMeter meter_;
  std::vector<std::string> unmeasured_loads_;  // of this frame. Their objects are known once they are added
};

}  // namespace levelsim::game
