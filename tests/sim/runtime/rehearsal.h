#pragma once

#include <gmock/gmock.h>

#include "sim/check/checker.h"
#include "sim/model/random_choices.h"
#include "sim/runtime/simulation.h"
#include "sim/world/world_file.h"

namespace levelsim {

// Plays a story written in C++ and keeps its events. The default world is a hall and a cave, at 50 frames a
// second.
class Rehearsal : public testing::Test, private Script, private EventSink {
 protected:
  static constexpr SceneId hall{0}, cave{1};

  // The story begins once a player has joined, and the run settles `playing_time` later.
  void rehearse(std::function<void(Simulation&)> story) {
    const levelsim::Setup setup(parse_world(world, "rehearsal.yaml", {.sets = sets}));
    story_ = std::move(story);
    events_.clear();
    RandomChoices choices(1);
    Names names;
    checker_.emplace(setup, names);
    play(setup, *this, choices, names, *this, options);
    run_result = checker_->take_result();
    checker_.reset();
  }

  // Each as "kind subject".
  std::vector<std::string> findings() const {
    std::vector<std::string> found;
    found.reserve(run_result.findings.size());
    for (const Finding& finding : run_result.findings)
      found.push_back(std::string(name_of(finding.kind)) + " " + finding.subject);
    return found;
  }

  template <class What>
  std::vector<std::pair<Time, What>> all() const {
    std::vector<std::pair<Time, What>> found;
    for (const Event& event : events_) {
      if (const What* what = std::get_if<What>(&event.what)) found.emplace_back(event.time, *what);
    }
    return found;
  }

  template <class What>
  Time last() const {
    const auto found = all<What>();
    return found.at(found.size() - 1).first;
  }
  Ending ending() const { return all<ev::Ended>().at(0).second.how; }

  const PlayerId player{0};
  std::string world = R"(format: 1
start: hall
platform: {frame: {rate: 50, base: 10ms}, disk: {latency: 10ms, bandwidth: 100MB/s}, memory: 320MB}
checks: {settle_limit: 100s}
flow: {timeout: none}
players: {speed: 10}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, size: 1MB}
  cave: {bounds: {min: [100, 0], max: [200, 20]}, size: 50MB}
)";
  std::vector<std::string> sets;
  RunOptions options;
  std::optional<Duration> playing_time = 0s;  // none: the story finishes the run itself
  RunResult run_result;

 private:
  void start(Simulation& simulation) override {
    simulation.players().join("p1", {}, [this, &simulation](bool) {
      story_(simulation);
      if (playing_time) simulation.scheduler().after(*playing_time, [&simulation] { simulation.finish(); });
    });
  }
  void on(const Event& event) override {
    events_.push_back(event);
    checker_->on(event);
  }

  std::function<void(Simulation&)> story_;
  std::optional<Checker> checker_;
  std::vector<Event> events_;
};

inline void add_door(Simulation& simulation, Duration reports_after) {
  ParticipantSpec door{.name = "door"};
  door.reactions[Phase::restart_pre] = Reaction{reports_after};
  simulation.participants().add(door);
}

}  // namespace levelsim
