#pragma once

#include "sim/check/sparse.h"
#include "sim/check/state/clock.h"
#include "sim/check/state/levels.h"
#include "sim/model/setup.h"

namespace levelsim::check {

// A player's body, or for volumes its viewpoint, has entered or left a region of the atlas.
struct Passage {
  // In any passage but `walked`, the player first leaves every region, even one that it enters again.
  enum class How : std::uint8_t { walked, jumped, arriving, arrived };

  Name who;
  Layer layer;
  std::uint32_t region;
  bool inside;
  Time time;
  How how;
};

struct Player {
  enum class Presence : std::uint8_t { absent, arriving, standing };

  // The way through one layer.
  struct Track {
    Trace trace;  // `inside` is kept up to date
    std::size_t passed = 0;
    Time due = never;  // of the next crossing

    void set_passed(std::size_t count) {
      passed = count;
      due = count < trace.crossings.size() ? trace.crossings[count].time : never;
    }
  };

  Time due = never;  // of its next crossing
  Presence presence = Presence::absent;
  Time arriving_since;
  std::int64_t arrived_frame = -1;
  bool was_awaited = false;  // its last arrival began with `arriving`
  SpaceId space = open_world;
  Leg leg;  // in placed coordinates
  Point viewpoint;
  std::array<Track, 4> tracks;

  void note_due() { due = std::ranges::min_element(tracks, {}, &Track::due)->due; }
  const std::vector<std::uint32_t>& inside(Layer layer) const {
    return tracks[static_cast<std::size_t>(layer)].trace.inside;
  }
};

// Follows each player's real path through the atlas.
class Players {
 public:
  // Without `with_triggers`, only the ground is followed.
  Players(const Setup& setup, const Clock& clock, const Levels& levels, bool with_triggers);

  bool follows_triggers() const { return with_triggers_; }
  const Player& operator[](Name who) const { return players_[who]; }
  auto begin() const { return players_.begin(); }
  auto end() const { return players_.end(); }

  bool is_behind() const { return due_ <= clock_.now; }
  // Walks everyone up to the clock's time, and tells each passage, in order of time for each player.
  template <class Tell>
  void catch_up(const Tell& tell) {
    const Time now = std::min(clock_.now, never - 1ns);  // a log may give any time
    due_ = never;
    for (auto& [who, player] : players_) {
      for (; player.due <= now; player.note_due()) {
        for (const Layer layer : layers_) pass_next_crossing(who, player, layer, tell);
      }
      due_ = std::min(due_, player.due);
    }
  }
  // The passages that events have caused. Whoever reads them clears them.
  std::vector<Passage>& passages() { return passages_; }

  void on(const ev::Arriving& e);
  void on(const ev::Joined& e) { land(e.who, {e.space, e.at}); }
  void on(const ev::Arrived& e) { land(e.who, {e.space, e.at}); }
  void on(const ev::Moved& e);
  void on(const ev::Viewpoint& e);
  void on(const ev::Died& e) { remove(e.who); }
  void on(const ev::Left& e) { remove(e.who); }
  void on(const ev::Placed& e) { retrace_level(e.level); }
  void on(const ev::LevelSignalled& e);
  void on(const ev::PowerCut& e);

 private:
  template <class Tell>
  static void pass_next_crossing(Name who, Player& player, Layer layer, const Tell& tell) {
    Player::Track& track = player.tracks[static_cast<std::size_t>(layer)];
    if (track.due != player.due) return;
    const Crossing crossing = track.trace.crossings[track.passed];
    track.set_passed(track.passed + 1);
    std::vector<std::uint32_t>& inside = track.trace.inside;
    const auto place = std::ranges::lower_bound(inside, crossing.region);
    crossing.inside ? inside.insert(place, crossing.region) : inside.erase(place);
    tell(Passage{who, layer, crossing.region, crossing.inside, crossing.time, Passage::How::walked});
  }

  void land(Name who, Place place);
  void remove(Name who);
  void retrace_level(LevelId level);
  // Traces what is left of the player's leg.
  void retrace(Name who, Player& player, Passage::How how);

  const Setup& setup_;
  const Clock& clock_;
  const Levels& levels_;
  bool with_triggers_;
  std::vector<Layer> layers_;
  Sparse<Name, Player> players_;
  Time due_ = never;  // no crossing comes earlier
  std::vector<Passage> passages_;
  std::vector<std::uint32_t> was_inside_;
};

}  // namespace levelsim::check
