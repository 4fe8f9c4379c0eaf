#pragma once

#include "tests/sim/check/written_run.h"

namespace levelsim {

// A written run in which restart.pre waits for a door and a camera.
class Waiting : public WrittenRun {
 protected:
  static constexpr Phase pre = Phase::restart_pre;

  void open_door_and_camera() {
    at(10300ms, {ev::PhaseBegan{pre}, ev::WaitOpened{camera, pre}, ev::WaitOpened{door, pre}});
  }
  void open_door() {
    open_door_and_camera();
    at(11300ms, {ev::WaitClosed{camera, pre, WaitEnd::reported}});
  }
  const std::string& lock() const { return finding(FindingKind::soft_lock).message; }
};

}  // namespace levelsim
