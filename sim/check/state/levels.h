#pragma once

#include "levelsim/world.h"
#include "sim/model/events.h"

namespace levelsim::check {

// Where levels have been put, and which one is being played.
class Levels {
 public:
  explicit Levels(const World& world) : world_(world), current_(first_level()) {}

  // The placed levels, the oldest first.
  const std::vector<ev::Placed>& placed() const { return placed_; }
  LevelId current() const { return current_; }

  // What to add to the space's authored coordinates. Nothing if the space belongs to a level that is not
  // placed.
  std::optional<Point> offset(SpaceId space) const {
    const LevelId level = world_.spaces[space].level;
    if (!level) return Point{};
    const auto found = std::ranges::find(placed_, level, &ev::Placed::level);
    return found == placed_.end() ? std::nullopt : std::optional(found->offset);
  }

  void on(const ev::Placed& e) {
    remove(e.level);
    placed_.push_back(e);
  }
  void on(const ev::LevelSignalled& e) {
    if (e.signal == LevelSignal::unloaded) remove(e.level);
  }
  void on(const ev::Entered& e) { current_ = e.level; }
  void on(const ev::PowerCut& /*e*/) {
    placed_.clear();
    current_ = first_level();
  }

 private:
  LevelId first_level() const { return world_.start ? world_.start_level() : LevelId(); }
  void remove(LevelId level) {
    std::erase_if(placed_, [&](const ev::Placed& placed) { return placed.level == level; });
  }

  const World& world_;
  std::vector<ev::Placed> placed_;
  LevelId current_;
};

}  // namespace levelsim::check
