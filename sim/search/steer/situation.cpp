#include "sim/search/steer/situation.h"

#include <algorithm>
#include <utility>

#include "sim/check/coverage/coverage.h"

namespace levelsim {
namespace {

// These come all the time, or only echo another event.
template <class What>
concept IsChatter =
    check::is_one_of<What, ev::Log, ev::Frames, ev::Memory, ev::Bodies, ev::Moved, ev::Acted, ev::Sent,
                     ev::Received, ev::Blocked, ev::Unblocked, ev::Sampled, ev::Logged, ev::Count>;

// What sets events of one type apart as kinds.
template <class What>
std::uint64_t detail_of(const What& e) {
  if constexpr (requires { e.phase; }) return static_cast<std::uint64_t>(e.phase);
  if constexpr (requires { e.outcome; }) return static_cast<std::uint64_t>(e.outcome);
  if constexpr (requires { e.verb; }) return static_cast<std::uint64_t>(e.verb);
  if constexpr (requires { e.fault; }) return static_cast<std::uint64_t>(e.fault);
  if constexpr (std::is_same_v<What, ev::Requested>) return static_cast<std::uint64_t>(e.kind);
  return 0;
}

}  // namespace

std::uint64_t hash_of_text(std::string_view text) {
  constexpr std::uint64_t prime = 131;
  std::uint64_t hash = 0;
  for (const char letter : text) hash = hash * prime + static_cast<unsigned char>(letter);
  return hash;
}

Situation::News Situation::on(const Event& event, const Names& names) {
  now_ = std::max(now_, event.time);
  return std::visit([&](const auto& what) { return read(event, what, names); }, event.what);
}

template <class What>
Situation::News Situation::read(const Event& event, const What& what, const Names& names) {
  if (!event.peer) follow(what);
  if constexpr (IsChatter<What>) {
    return {};
  } else {
    Moment moment{.kind = hash_of_parts(event.what.index(), detail_of(what), static_cast<bool>(event.peer)),
                  .subject = level_.index(),
                  .time = now_};
    if constexpr (std::is_same_v<What, ev::WaitOpened> || std::is_same_v<What, ev::WaitClosed>)
      moment.subject = hash_of_text(names[what.who]);
    if constexpr (requires { SceneId{what.scene}; }) moment.scene = what.scene;
    if (moment.scene) moment.subject = moment.scene.index();
    if (moment.scene && moment.scene != recent_scenes_.front()) {
      std::shift_right(recent_scenes_.begin(), recent_scenes_.end(), 1);
      recent_scenes_.front() = moment.scene;
    }
    latest_ = moment;

    Moment before;
    if constexpr (check::ChangesSceneState<What>) {
      if (!event.peer) before = std::exchange(scenes_.grow_to(moment.scene), moment);
    } else if constexpr (std::is_same_v<What, ev::PhaseBegan>) {
      if (!event.peer) before = std::exchange(phase_began_, moment);
    }
    if (before.kind == 0) return {moment, std::nullopt};
    return {moment, Stage{before.kind, now_ - before.time}};
  }
}

void Situation::follow(const ev::Frames& e) {
  if (e.length > 0s) frame_ = std::min(frame_, e.length);
}

void Situation::follow(const ev::PhaseBegan& e) {
  phase_ = e.phase;
  if (phase_ == Phase::transition_pre) ++requests_[RequestKind::transition];
  if (phase_ == Phase::restart_notice) ++requests_[RequestKind::restart];
}

void Situation::follow(const ev::Requested& e) {
  if (e.kind == RequestKind::save || e.kind == RequestKind::restore) ++requests_[e.kind];
}

std::uint64_t Situation::in_level() const { return hash_of_parts(phase_, is_paused(), level_.index()); }

std::uint64_t Situation::after_requests(RequestKind kind) const {
  constexpr std::uint64_t many = 6;
  return hash_of_parts(phase_, is_paused(), kind, std::min(requests_[kind], many));
}

}  // namespace levelsim
