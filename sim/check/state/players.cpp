#include "sim/check/state/players.h"

namespace levelsim::check {
namespace {

// A leg that starts nearer than this to where the player was goes on from there: a log rounds its times.
constexpr double least_jump = 1e-3;

}  // namespace

Players::Players(const Setup& setup, const Clock& clock, const Levels& levels, bool with_triggers)
    : setup_(setup), clock_(clock), levels_(levels), with_triggers_(with_triggers) {
  for (const Layer layer : {Layer::ground, Layer::volumes, Layer::gates, Layer::radius}) {
    if (layer == Layer::ground || (with_triggers && !setup.atlas.is_empty(layer))) layers_.push_back(layer);
  }
}

void Players::retrace(Name who, Player& player, Passage::How how) {
  const Time now = clock_.now;
  const Leg rest{player.leg.at(now), player.leg.to, now, std::max(now, player.leg.end)};
  const std::optional<Point> offset =
      player.presence == Player::Presence::absent ? std::nullopt : levels_.offset(player.space);
  for (const Layer layer : layers_) {
    Player::Track& track = player.tracks[static_cast<std::size_t>(layer)];
    was_inside_.swap(track.trace.inside);
    track.trace.inside.clear();
    track.trace.crossings.clear();
    if (offset) {
      const Point eye = layer == Layer::volumes ? player.viewpoint : Point{};
      setup_.atlas.trace(layer, player.space, rest.moved(eye - *offset), track.trace);
    }
    track.set_passed(0);
    if (how == Passage::How::walked && was_inside_ == track.trace.inside) continue;
    const auto pass = [&](const auto& regions, const auto& unless_in, bool inside) {
      for (const std::uint32_t region : regions) {
        if (how == Passage::How::walked && std::ranges::binary_search(unless_in, region)) continue;
        passages_.push_back({who, layer, region, inside, now, how});
      }
    };
    pass(was_inside_, track.trace.inside, false);
    pass(track.trace.inside, was_inside_, true);
  }
  player.note_due();
  due_ = std::min(due_, player.due);
}

void Players::on(const ev::Arriving& e) {
  Player& player = players_.touch(e.who);
  if (player.presence != Player::Presence::arriving) player.arriving_since = clock_.now;
  player.presence = Player::Presence::arriving;
  player.space = e.space;
  player.leg = Leg::standing(e.at, clock_.now);
  retrace(e.who, player, Passage::How::arriving);
}

void Players::land(Name who, Place place) {
  Player& player = players_.touch(who);
  player.was_awaited = player.presence == Player::Presence::arriving;
  player.presence = Player::Presence::standing;
  player.arrived_frame = clock_.frame;
  player.space = place.space;
  player.leg = Leg::standing(place.point, clock_.now);
  retrace(who, player, Passage::How::arrived);
}

void Players::on(const ev::Moved& e) {
  Player& player = players_.touch(e.who);
  if (player.presence != Player::Presence::standing) return;
  const Point gap = e.from - player.leg.at(clock_.now);
  const bool jumped = e.space != player.space || dot(gap, gap) > least_jump * least_jump;
  player.space = e.space;
  player.leg = {e.from, e.to, clock_.now, e.until};
  retrace(e.who, player, jumped ? Passage::How::jumped : Passage::How::walked);
}

void Players::on(const ev::Viewpoint& e) {
  Player& player = players_.touch(e.who);
  player.viewpoint = e.offset;
  retrace(e.who, player, Passage::How::walked);
}

void Players::remove(Name who) {
  Player& player = players_.touch(who);
  player.presence = Player::Presence::absent;
  player.viewpoint = {};  // a new event gives it when the player comes back
  retrace(who, player, Passage::How::jumped);
}

void Players::on(const ev::LevelSignalled& e) {
  if (e.signal == LevelSignal::unloaded) retrace_level(e.level);
}

void Players::retrace_level(LevelId level) {
  for (auto& [who, player] : players_) {
    if (setup_.world.spaces[player.space].level != level) continue;
    const bool standing = player.presence == Player::Presence::standing;
    retrace(who, player, standing ? Passage::How::arrived : Passage::How::arriving);
  }
}

void Players::on(const ev::PowerCut& /*e*/) {
  for (const auto& entry : players_) remove(entry.key);
}

}  // namespace levelsim::check
