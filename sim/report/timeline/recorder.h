#pragma once

#include <map>
#include <memory>

#include "sim/model/setup.h"
#include "sim/report/timeline/timeline.h"

namespace levelsim::timeline {

// Folds the events of a run into a timeline. They need not be complete or make sense, as a log's may not.
class Recorder {
 public:
  explicit Recorder(const Setup& setup);
  ~Recorder();

  void on(const Event& event, const Names& names);
  // Call once, after the last event.
  Run take();

 private:
  class MachineRecorder;

  const Setup& setup_;
  std::map<Name, std::unique_ptr<MachineRecorder>> machines_;
  Run run_;
};

}  // namespace levelsim::timeline
