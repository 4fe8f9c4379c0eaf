#pragma once

#include <functional>
#include <memory>

#include "levelsim/atlas.h"
#include "levelsim/port.h"

namespace levelsim {

// The streaming, transition, restart, save and network logic. The atlas must outlive every manager.
std::unique_ptr<Driver> make_manager(const Atlas& atlas);

// A driver that reads, activates and unloads scenes. It gets the inputs about players, scenes and volumes,
// and the manager's own needs as those of scripts. A scene for which it states a need counts as held.
struct ExternalStreaming {
  std::unique_ptr<Driver> driver;
  // How far the driver has brought a scene, with the current tick's inputs taken into account.
  std::function<SceneState(SceneId)> scene_state;
};

// A driver that runs boot, transitions, restarts and the network. Its needs are orders to the manager's
// streaming. It gets every input but scripts' needs and those about saves, state and objects.
struct ExternalTransitions {
  std::unique_ptr<Driver> driver;
};

// A driver that does both. The manager adds only saves, scenes' state and persistent objects.
struct ExternalStreamingAndTransitions {
  std::unique_ptr<Driver> driver;
};

// A manager that does all that the external part does not.
std::unique_ptr<Driver> make_manager_with(const Atlas& atlas, ExternalStreaming part);
std::unique_ptr<Driver> make_manager_with(const Atlas& atlas, ExternalTransitions part);
std::unique_ptr<Driver> make_manager_with(const Atlas& atlas, ExternalStreamingAndTransitions part);

}  // namespace levelsim
