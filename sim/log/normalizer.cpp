#include "sim/log/normalizer.h"

#include <fmt/core.h>

#include <utility>

namespace levelsim::logs {

using Presence = check::Player::Presence;

void LogNormalizer::take(LogRecord& record) {
  record_ = &record;
  stamp(record);
  known_events_.add(record.event.what);
  std::visit([this](auto& what) { normalize(what); }, record.event.what);
}

// The checks take all events of a frame to have one time, and each later time to have a later frame.
void LogNormalizer::stamp(LogRecord& record) {
  Event& event = record.event;
  const std::optional<std::int64_t> given = lacks("frame") ? std::nullopt : std::optional(event.frame);
  const Duration passed = event.time - now_.value_or(event.time);
  if (!now_) {
    frame_ = event.frame;
  } else if (given && given_frame_ && given > given_frame_) {
    frame_ += *given - *given_frame_;
  } else if (given && given == given_frame_ && passed < budget_) {
    event.time = *now_;
  } else if (passed > 0s) {
    frame_ += std::max<std::int64_t>(passed / budget_, 1);
  }
  if (frame_ > 1'000'000'000'000'000) record.fail("'frame' keeps going back and leaping ahead");
  given_frame_ = given;
  now_ = event.time;
  event.frame = frame_;
}

void LogNormalizer::pass(const Happening& what, bool is_implied) {
  // A machine's RunState is made by its `machine` event, if it has one.
  if (!std::holds_alternative<ev::Machine>(what)) checker_.run_state(peer_).known_events = known_events_;
  deliver_({record_->event.time, frame_, peer_, what}, is_implied);
}

void LogNormalizer::limit(std::size_t count, std::string_view what, std::string_view closing) const {
  if (count < most_at_once) return;
  record_->fail(
      fmt::format("there are more than {} {} at once; is '{}' missing?", most_at_once, what, closing));
}

void LogNormalizer::normalize(ev::Ended& e) {
  if (lacks("how")) {
    // With something pending, or with no word on that, the log merely stops here.
    if (lacks("pending") || e.pending) return pass(ev::Log{});
    e.how = Ending::settled;
  }
  const check::RunState& known = run_state();
  const bool is_waiting = known.waits.phase() != Phase::ready || known.waits.first_open() != nullptr ||
                          std::ranges::any_of(known.players, [](const auto& player) {
                            return player.value.presence == Presence::arriving;
                          });
  if (lacks("how") && is_waiting) e.how = Ending::stuck;
  pass(e);
}

void LogNormalizer::normalize(ev::Machine& e) {
  constexpr std::int64_t highest_rate = 100'000;
  const Platform& platform = setup_.platform;
  if (lacks("rate")) e.rate = platform.frame.rate;
  if (lacks("base_us")) e.base = platform.frame.base;
  if (lacks("memory")) e.memory = platform.memory.value_or(Bytes{});
  if (e.rate < 1 || e.rate > highest_rate)
    record_->fail(fmt::format("'rate' must be from 1 to {}", highest_rate));
  if (!peer_) record_->fail("'machine' is for a remote player's machine; the host's platform is the world's");
  budget_ = FrameSpec{.rate = static_cast<int>(e.rate)}.budget();
  pass(e);
}

void LogNormalizer::normalize(ev::Frames& e) {
  if (e.spread > e.cost) record_->fail("spread_us is more than cost_us");
  if (lacks("length_us")) e.length = std::max(e.cost, budget_);
  if (const std::string_view excess = frame_costs_.add(e); !excess.empty())
    record_->fail(std::string(excess));
  if (run_state().waits.phase() != Phase::boot) frame_costs_.coarsen(e, budget_);
  pass(e);
}

// Scenes and levels.

Holder::Kind LogNormalizer::kind_of(Name holder, SceneId scene) const {
  const check::RunState& known = run_state();
  const std::vector<check::SceneHolder>& holds = known.scenes[scene].holds;
  const auto hold = std::ranges::find(holds, holder, &check::SceneHolder::holder);
  if (hold != holds.end()) return hold->kind;
  if (known.players[holder].presence != Presence::absent) return Holder::Kind::player;
  const LevelId level = world_.scenes[scene].level;
  return level && known.name(level) == known.name(holder) ? Holder::Kind::level : Holder::Kind::script;
}

void LogNormalizer::normalize(ev::Needed& e) {
  if (lacks("kind")) e.kind = kind_of(e.holder, e.scene);
  // The least that a need can mean, so that a scene which is only preloaded is not taken to be missing.
  if (lacks("as")) e.want = Want::loaded;
  limit(run_state().scenes[e.scene].holds.size(), "holders of one scene", ev::Released::name);
  pass(e);
}

void LogNormalizer::normalize(ev::Released& e) {
  if (lacks("kind")) e.kind = kind_of(e.holder, e.scene);
  pass(e);
}

void LogNormalizer::normalize(ev::UnloadRequested& e) {
  pass(e);
  imply_unloading(e.scene);
}

void LogNormalizer::normalize(ev::Unloaded& e) {
  pass(e);
  imply_unloading(e.scene);
}

// A level goes with its main scene.
void LogNormalizer::imply_unloading(SceneId scene) {
  const LevelId level = world_.scenes[scene].level;
  if (known_events_.has<ev::LevelSignalled>() || !level || world_.levels[level].scene != scene) return;
  if (run_state().levels.offset(world_.levels[level].space))
    imply(ev::LevelSignalled{level, LevelSignal::unloaded});
}

// Players.

// Spaces overlap, so a space that has active ground at the point is preferred.
SpaceId LogNormalizer::space_of(Name who, Point at) const {
  if (world_.spaces.size() == 1) return open_world;
  const check::RunState& known = run_state();
  const check::Player& player = known.players[who];
  const SpaceId last = player.presence != Presence::absent ? player.space
                       : known.levels.placed().empty()
                           ? world_.scenes[world_.start].space
                           : world_.levels[known.levels.placed().back().level].space;
  std::pair best(0, last);
  for (const auto& [id, record] : known.scenes) {
    const Scene& scene = world_.scenes[id];
    const std::optional<Point> offset = known.levels.offset(scene.space);
    if (!offset || !scene.bounds || !scene.bounds->contains(at - *offset)) continue;
    const int merit =
        record.is_active() ? 2 + (scene.space == last) : scene.space == last || record.has_copy();
    if (merit > best.first) best = {merit, scene.space};
  }
  return best.second;
}

void LogNormalizer::note_space(SpaceId space) {
  if (!run_state().levels.offset(space)) unplaced_level_ = world_.spaces[space].level;
}

void LogNormalizer::normalize(ev::Arriving& e) {
  if (lacks("space")) e.space = space_of(e.who, e.at);
  if (lacks("how") && run_state().players[e.who].presence != Presence::absent) e.how = Arrival::teleport;
  pass(e);
}

template <class Landing>
void LogNormalizer::land(Landing& e) {
  const check::Player& player = run_state().players[e.who];
  const bool was_announced = player.presence == Presence::arriving;
  // With no word on where, the player stands nowhere until it has moved.
  if (lacks("at") && !was_announced) return pass(ev::Log{});
  if (lacks("at")) e.at = player.leg.to;
  if (lacks("space")) e.space = was_announced ? player.space : space_of(e.who, e.at);
  note_space(e.space);
  pass(e);
}

void LogNormalizer::normalize(ev::Moved& e) {
  const check::Player& player = run_state().players[e.who];
  const bool is_absent = player.presence == Presence::absent;
  if (lacks("from")) e.from = is_absent ? e.to : player.leg.at(*now_);
  if (lacks("until_us")) e.until = *now_;
  if (lacks("space")) e.space = space_of(e.who, e.until > *now_ ? e.from : e.to);
  if (is_absent) {
    note_space(e.space);
    imply(ev::Joined{e.who, e.space, e.from});
  }
  pass(e);
}

// Phases and waits.

void LogNormalizer::begin_phase(Phase phase, bool is_implied) {
  pass(ev::PhaseBegan{phase}, is_implied);
  phase_is_implied_ = is_implied;
  if (known_events_.has<ev::Arriving>() || (phase != Phase::transition_main && phase != Phase::restart_main))
    return;
  // These phases carry players off, and this log does not say when or where to.
  std::vector<Name> carried;
  for (const auto& [who, player] : run_state().players) {
    const bool stays = phase == Phase::restart_main && !world_.spaces[player.space].level;
    if (player.presence == Presence::standing && !stays) carried.push_back(who);
  }
  for (const Name who : carried) imply(ev::Died{who});
}

void LogNormalizer::normalize(ev::PhaseBegan& e) {
  // A game may write a phase's first waits before it writes the phase.
  if (std::exchange(phase_is_implied_, false) && e.phase == run_state().waits.phase()) return pass(ev::Log{});
  begin_phase(e.phase, false);
}

void LogNormalizer::normalize(ev::Requested& e) {
  if (lacks("request")) e.request = RequestId(unnumbered_requests_++ % UINT32_MAX);
  pass(e);
}

void LogNormalizer::normalize(ev::WaitOpened& e) {
  if (lacks("phase")) e.phase = run_state().waits.phase();
  if (e.phase != run_state().waits.phase()) begin_phase(e.phase, true);
  limit(run_state().waits.open_count(), "open waits", ev::WaitClosed::name);
  pass(e);
}

void LogNormalizer::normalize(ev::WaitClosed& e) {
  if (lacks("phase")) e.phase = run_state().waits.phase();
  pass(e);
  // In a log without phases, a phase lasts for as long as someone is awaited.
  const check::Waits& waits = run_state().waits;
  if (!known_events_.has<ev::PhaseBegan>() && waits.phase() != Phase::ready && waits.open_count() == 0) {
    begin_phase(Phase::ready, true);
  }
}

void LogNormalizer::normalize(ev::ExtraReport& e) {
  if (lacks("phase")) e.phase = run_state().waits.phase();
  if (lacks("stale")) e.stale = e.phase != run_state().waits.phase();
  pass(e);
}

void LogNormalizer::normalize(ev::HandlerEnded& e) {
  if (lacks("phase")) e.phase = run_state().waits.phase();
  pass(e);
}

void LogNormalizer::normalize(ev::Blocked& e) {
  limit(run_state().waits.blocks().size(), "blocked tasks", ev::Unblocked::name);
  pass(e);
}

void LogNormalizer::normalize(ev::Paused& e) {
  limit(run_state().waits.pauses().size(), "pauses", ev::Resumed::name);
  pass(e);
}

}  // namespace levelsim::logs
