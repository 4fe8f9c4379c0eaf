#pragma once

#include <string>
#include <string_view>

#include "sim/base/text.h"
#include "sim/model/platform.h"

namespace levelsim {

// What a frame spent time on. Work that counts no things has only `doing`.
struct WorkWords {
  std::string_view doing, one{}, many{};
};

constexpr WorkWords words_for(WorkKind work) {
  switch (work) {
    case WorkKind::base: return {"on the game's base cost"};
    case WorkKind::objects: return {"activating", "object", "objects"};
    case WorkKind::scripts: return {"starting", "script", "scripts"};
    case WorkKind::colliders: return {"enabling", "collider", "colliders"};
    case WorkKind::bodies: return {"waking", "body", "bodies"};
    case WorkKind::teardown: return {"destroying", "object", "objects"};
    case WorkKind::load: return {"finishing the load of", "object", "objects"};
    case WorkKind::disable: return {"disabling", "object", "objects"};
    case WorkKind::reset: return {"resetting", "object", "objects"};
    case WorkKind::restore: return {"restoring", "object", "objects"};
    case WorkKind::sweep: return {"sweeping for unused assets among", "object", "objects"};
    case WorkKind::volume_tests: return {"testing", "volume", "volumes"};
    case WorkKind::stall: return {"waiting for a read"};
    case WorkKind::spike: return {"on an injected spike"};
    case WorkKind::charged: break;
  }
  return {"on work that the game charged"};
}

// What follows a cost, as in "60 ms activating 6,000 objects of forest". `count` may be 0, and `scene` empty.
inline std::string work_text(WorkKind work, std::int64_t count, std::string_view scene) {
  const auto [doing, one, many] = words_for(work);
  std::string text(doing);
  if (!many.empty())
    text.append(" ").append(count > 0 ? grouped(count) + " " : "").append(count == 1 ? one : many);
  return scene.empty() ? text : text.append(" of ").append(scene);
}

}  // namespace levelsim
