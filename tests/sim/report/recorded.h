#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <nlohmann/json.hpp>

#include "sim/report/event_feed.h"
#include "sim/report/timeline/timeline.h"

namespace levelsim {

// Events written by hand, in a world of a hall and a cave side by side, at 50 frames a second.
class Recorded : public testing::Test {
 protected:
  static WorldFile two_scenes() {
    WorldFile file;
    file.platform.frame.rate = 50;
    file.world.start = file.world.scenes.add({.name = "hall", .bounds = Box::flat(0, 0, 100, 20)});
    file.world.scenes.add({.name = "cave", .bounds = Box::flat(100, 0, 200, 20)});
    return file;
  }

  void emit(Duration at, const Happening& what, Name peer = {}) {
    events.push_back({Time(at), 0, peer, what});
  }
  // One frame, of which all past 10 ms goes to the cave's objects.
  void emit_frame(Duration at, Duration cost, Name peer = {}) {
    const auto& causes = causes_.emplace_back(
        std::array<Cause, 2>{{{cave, WorkKind::objects, 7, cost - 10ms}, {{}, WorkKind::base, 0, 10ms}}});
    emit(at, ev::Frames{Time(at), 1, cost, std::max<Duration>(cost, 20ms), 0, causes}, peer);
  }

  EventFeed feed(const std::string& trouble = "") const {
    return [this, trouble](const auto& observer) {
      for (const Event& event : events) observer(event, names);
      return trouble;
    };
  }
  timeline::Run recorded() const {
    timeline::Recorder recorder(*setup);
    for (const Event& event : events) recorder.on(event, names);
    return recorder.take();
  }

  const std::shared_ptr<const levelsim::Setup> setup = std::make_shared<levelsim::Setup>(two_scenes());
  const SceneId hall{0}, cave{1};
  Names names;
  const Name p1 = names.intern("p1"), p2 = names.intern("p2"), door = names.intern("door");
  std::vector<Event> events;

 private:
  std::deque<std::array<Cause, 2>> causes_;
};

}  // namespace levelsim
