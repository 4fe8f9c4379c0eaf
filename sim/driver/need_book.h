#pragma once

#include <map>
#include <tuple>

#include "levelsim/port.h"

namespace levelsim::foreign {

// Who wants what of which scene.
class NeedBook {
 public:
  // False if that was known.
  bool note(const cmd::Need& need) {
    const Key key{need.scene, need.holder.kind, need.holder.index};
    if (need.want == Want::none) return wants_.erase(key) > 0;
    Want& known = wants_[key];
    const bool is_news = known != need.want;
    known = need.want;
    return is_news;
  }

  Want greatest(SceneId scene) const {
    Want most = Want::none;
    for (auto entry = wants_.lower_bound({scene, Holder::Kind{}, 0});
         entry != wants_.end() && std::get<SceneId>(entry->first) == scene; ++entry) {
      most = std::max(most, entry->second);
    }
    return most;
  }

 private:
  using Key = std::tuple<SceneId, Holder::Kind, std::uint32_t>;

  std::map<Key, Want> wants_;
};

}  // namespace levelsim::foreign
