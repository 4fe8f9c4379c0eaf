#include "streaming/needs.h"

#include <utility>

namespace levelsim::core {

Want Needs::withdraw(Claims& claims, Holder holder) {
  Want before = Want::none;
  claims.want = Want::none;
  claims.blocking = false;
  for (ClaimId* link = &claims.first; *link;) {
    Claim& claim = pool_[*link];
    if (claim.holder == holder) {
      before = claim.want;
      const ClaimId id = std::exchange(*link, claim.next);
      claim.next = std::exchange(spare_, id);
    } else {
      claims.want = std::max(claims.want, claim.want);
      claims.blocking = claims.blocking || claim.blocking;
      link = &claim.next;
    }
  }
  return before;
}

Want Needs::set(SceneId scene, Holder holder, Want want, bool blocking) {
  Claims& claims = scenes_[scene];
  const Want before = withdraw(claims, holder);
  if (want == Want::none) return before;
  const ClaimId id = spare_ ? spare_ : pool_.add({});
  spare_ = pool_[id].next;
  pool_[id] = {holder, want, blocking, claims.first};
  claims = {id, std::max(claims.want, want), claims.blocking || blocking};
  return before;
}

}  // namespace levelsim::core
