#pragma once

#include <string>
#include <vector>

#include "sim/model/random_choices.h"
#include "sim/runtime/machine/engine.h"

namespace levelsim {

inline constexpr SceneId scene_a{0}, scene_b{1}, scene_c{2};

// Three scenes of 10 MB and 1,000 objects, on a disk that reads one in 110 ms, at 50 frames a second.
inline WorldFile three_scenes() {
  WorldFile file;
  for (const char* name : {"a", "b", "c"})
    file.world.scenes.add({.name = name, .size = 10_MB, .memory = 10_MB, .counts = {1000}});
  file.platform = {.frame = {50, 10ms}, .disk = {10ms, 100_MB}, .costs = {.object = 10us}};
  return file;
}

// An engine with no driver, for tests that give the commands themselves.
class BenchMachine final : private EventSink {
 public:
  explicit BenchMachine(WorldFile file) : setup(std::move(file)) {}

  template <class... Commands>
  void run(const Commands&... commands) {
    (engine.run(commands), ...);
  }

  // Ends this frame, begins the next, and returns how long the ended one took.
  Duration next_frame() {
    const Duration length = hardware.frames.end_frame();
    journal.begin_frame(journal.now() + length, journal.frame() + 1);
    engine.poll();
    return length;
  }
  void run_for(Duration time) {
    for (const Time end = journal.now() + time; journal.now() < end;) next_frame();
  }

  // Such as "loaded a 120", with the time in milliseconds.
  std::vector<std::string> story;
  std::vector<std::pair<std::int64_t, Duration>> spans;  // count and cost

  const Setup setup;
  RandomChoices choices{1};
  Names names;
  Journal journal{names, *this};
  Hardware hardware{setup, setup.platform, {}, choices, journal};
  Engine::Hooks hooks{[](SceneId) { return false; }, [](SceneId) {}, [](SceneId) {}};
  Engine engine{hardware, hooks};

 private:
  void on(const Event& event) override {
    const auto tell = [&](std::string_view name, SceneId scene) {
      story.push_back(std::string(name) + " " + setup.world.scenes[scene].name + " " +
                      std::to_string(event.time.time_since_epoch() / 1ms));
    };
    if (const auto* loaded = std::get_if<ev::Loaded>(&event.what)) tell("loaded", loaded->scene);
    if (const auto* unloaded = std::get_if<ev::Unloaded>(&event.what)) tell("unloaded", unloaded->scene);
    if (const auto* frames = std::get_if<ev::Frames>(&event.what))
      spans.emplace_back(frames->count, frames->cost);
  }
};

}  // namespace levelsim
