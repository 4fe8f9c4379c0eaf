// Puts the game's LevelStreamer under test: levelsim is its engine, and players near a scene hold it.
//
//   c++ -shared -fPIC -O2 -I core/include scenarios/drivers/cpp/driver.cpp -o streamer.so
//   levelsim fuzz scenarios/drivers/road.yaml --driver streamer.so

#include <levelsim/c/driver.h>

#include <set>
#include <tuple>

#include "level_streamer.h"

namespace {

class SimulatedEngine final : public game::Engine {
 public:
  explicit SimulatedEngine(const levelsim_host* host) : host_(host) {
    streamer_.start(*this, static_cast<int>(host->world->scene_count));
  }

  void load_async(int level) override { host_->read(host_, level); }
  void unload(int level) override { host_->unload(host_, level); }
  bool add_to_world(int level) override {
    if (host_->scene_state(host_, level) == LEVELSIM_SCENE_ACTIVE) return true;
    host_->activate(host_, level, /*budget_ns=*/4'000'000);
    return false;
  }

  void hear(const levelsim_input& input) {
    const int level = static_cast<int>(input.scene);
    if (input.kind == LEVELSIM_IN_READ_ENDED) streamer_.on_loaded(level, input.ok != 0);
    if (input.kind == LEVELSIM_IN_SCENE_UNLOADED) streamer_.on_unloaded(level);
    if (input.kind == LEVELSIM_IN_SCRIPT_NEEDS)
      hold(input.scene, LEVELSIM_HOLDER_SCRIPT, input.script, input.want != LEVELSIM_WANT_NONE);
  }

  void run_frame(int64_t now_ns) {
    const levelsim_world& world = *host_->world;
    for (uint32_t player = 0; player < host_->player_count(host_); ++player) {
      for (uint32_t scene = 0; scene < world.scene_count; ++scene) {
        const bool is_near = host_->distance(host_, player, scene) <= world.streaming.load_radius;
        hold(scene, LEVELSIM_HOLDER_PLAYER, player, is_near);
      }
    }
    streamer_.update(static_cast<double>(now_ns - last_ns_) / 1e9);
    last_ns_ = now_ns;
  }

 private:
  // Stating the reason lets levelsim tell a leak from a scene that is in use.
  void hold(uint32_t scene, uint32_t kind, uint32_t holder, bool wanted) {
    const bool changed =
        wanted ? holds_.emplace(scene, kind, holder).second : holds_.erase({scene, kind, holder}) > 0;
    if (!changed) return;
    host_->need(host_, scene, kind, holder, wanted ? LEVELSIM_WANT_ACTIVE : LEVELSIM_WANT_NONE);
    wanted ? streamer_.acquire(static_cast<int>(scene)) : streamer_.release(static_cast<int>(scene));
  }

  const levelsim_host* host_;
  game::LevelStreamer& streamer_ = game::LevelStreamer::instance();
  std::set<std::tuple<uint32_t, uint32_t, uint32_t>> holds_;
  int64_t last_ns_ = 0;
};

void* create_engine(const levelsim_host* host) { return new SimulatedEngine(host); }

int64_t tick_engine(void* self, const levelsim_tick* tick, const levelsim_input* inputs, uint32_t count) {
  SimulatedEngine& engine = *static_cast<SimulatedEngine*>(self);
  for (uint32_t i = 0; i < count; ++i) engine.hear(inputs[i]);
  engine.run_frame(tick->now_ns);
  return LEVELSIM_NEXT_FRAME;
}

void destroy_engine(void* self) { delete static_cast<SimulatedEngine*>(self); }

}  // namespace

const levelsim_driver* levelsim_get_driver() {
  static const levelsim_driver driver{LEVELSIM_C_VERSION, LEVELSIM_SCOPE_STREAMING, create_engine,
                                      tick_engine, destroy_engine};
  return &driver;
}
