#include "streaming/needs.h"

namespace levelsim::core {

Want Needs::set(SceneId scene, Holder holder, Want want, bool blocking) {
  std::vector<Claim>& claims = claims_[scene];
  const auto claim = std::ranges::find(claims, holder, &Claim::holder);
  if (claim == claims.end()) {
    if (want != Want::none) claims.push_back({holder, want, blocking});
    return Want::none;
  }
  const Want before = claim->want;
  if (want == Want::none) {
    claims.erase(claim);
  } else {
    *claim = {holder, want, blocking};
  }
  return before;
}

Want Needs::want(SceneId scene) const {
  Want most = Want::none;
  for (const Claim& claim : claims_[scene]) most = std::max(most, claim.want);
  return most;
}

bool Needs::is_blocking(SceneId scene) const { return std::ranges::any_of(claims_[scene], &Claim::blocking); }

}  // namespace levelsim::core
