#pragma once

#include <cstdint>

namespace levelsim {

enum class Phase : std::uint8_t {
  boot,
  ready,
  transition_pre,
  transition_main,
  transition_post,
  restart_notice,
  restart_pre,
  restart_main,
  restart_post,
  restart_done,
};

constexpr bool is_transition(Phase phase) {
  return phase >= Phase::transition_pre && phase <= Phase::transition_post;
}
constexpr bool is_restart(Phase phase) { return phase >= Phase::restart_notice; }
constexpr bool has_wait_list(Phase phase) {
  return phase != Phase::ready && phase != Phase::restart_notice && phase != Phase::restart_done;
}

enum class SceneState : std::uint8_t { unloaded, loading, loaded, activating, active, deactivating, failed };

// What a holder asks of a scene; the greatest wins. `kept` is loaded, and shown or hidden as it was.
enum class Want : std::uint8_t { none, kept, loaded, active };

}  // namespace levelsim
