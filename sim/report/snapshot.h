#pragma once

#include <map>
#include <string>

#include "sim/model/setup.h"
#include "sim/report/result/result.h"
#include "sim/report/timeline/timeline.h"

namespace levelsim {

// Works out from a run's events what the state of each of its machines was at one moment.
class SnapshotTaker {
 public:
  SnapshotTaker(const Setup& setup, Time at) : setup_(setup), at_(at), recorder_(setup) {}

  void on(const Event& event, const Names& names);
  // Call once, after the last event.
  Snapshot take();

 private:
  // What a timeline does not keep.
  struct Extras {
    std::map<SceneId, std::map<std::string, Want>> holders;
    std::map<RequestId, std::string> requests;  // those that have no final answer yet
    std::string level;
  };
  class MachineLines;

  void note_extras(const Event& event, const Names& names);

  const Setup& setup_;
  Time at_;
  bool has_later_events_ = false;
  timeline::Recorder recorder_;
  std::map<std::string, Extras> extras_;  // by machine
};

// A heading, and then a line for each fact with the topics aligned. Not escaped.
std::vector<std::string> snapshot_lines(const Snapshot& snapshot);

}  // namespace levelsim
