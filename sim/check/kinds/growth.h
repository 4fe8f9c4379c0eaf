#pragma once

#include <set>
#include <utility>

#include "levelsim/hash.h"
#include "sim/check/check.h"

namespace levelsim::check {

// The base cost, the memory or a count was higher each time that the game came back to a place, which is the
// same scenes and as many players. Trips count together if they took the same steps, or if each loaded only
// scenes that had been loaded before. So neither a larger place nor a cache that fills with new places looks
// like growth.
class Growth : public Check {
 public:
  using Check::Check;

  void on(const ev::Count& e) {
    follow();
    if (counts_.size() < most_counts || counts_.contains(e.of)) counts_[e.of] = e.value;
  }
  void on(const ev::Memory& e) {
    if (!e.scene && e.bytes - e.pressure > memory_) follow();
    memory_ = e.bytes - e.pressure;
  }
  void on(const ev::Frames& e) {
    if (!run_state.known_events.is_of_a_run() ||
        std::ranges::find(e.causes, WorkKind::charged, &Cause::work) != e.causes.end())
      follow();
    // A span is told once it is over, by when the next trip may have begun.
    if (visit_ && e.start + e.length * e.count > visit_->since && e.start < visit_->until) note_costs(e);
  }

  void before(const ev::LoadRequested& e) { bring(e.scene); }
  void before(const ev::Activating& e) { bring(e.scene); }
  void before(const ev::Active& e) { bring(e.scene); }
  void before(const ev::PhaseBegan& e) { travel(hash_with(1, static_cast<std::uint64_t>(e.phase))); }
  void before(const ev::SaveRestored& /*e*/) { travel(hash_with(2, 0)); }
  void before(const ev::Left& /*e*/) { travel(hash_with(2, 1)); }
  void before(const ev::Died& /*e*/) { travel(hash_with(2, 2)); }
  void before(const ev::Disconnected& /*e*/) { travel(hash_with(2, 3)); }
  template <class What>
  requires is_one_of<What, ev::Loaded, ev::LoadFailed, ev::LoadCancelled, ev::Inactive, ev::Dormant,
                     ev::UnloadRequested, ev::Unloaded, ev::Joined, ev::Arrived, ev::Connected>
  void before(const What& /*e*/) { end_visit(); }

  // Assets that a sweep has freed are new again.
  void on(const ev::Swept& /*e*/) { brought_.clear(); }

  void on(const FrameEnded& e) {
    if (is_following_ && has_changed_ && !e.is_cut) begin_visit();
  }
  void on(const ev::Ended& /*e*/) { judge(); }
  void on(const LogStopped& /*log_signal*/) { judge(); }
  void before(const ev::PowerCut& /*e*/) {
    judge();
    counts_.clear();
    brought_.clear();
    memory_ = {};
  }
  void on(const NamesInUse& names_in_use) const {
    for (const auto& entry : counts_) names_in_use.keep(entry.first);
  }

 private:
  static constexpr int trips_of_a_trend = 4;
  static constexpr int rises_of_a_pooled_trend = 7;  // rises at different places coincide more easily
  static constexpr std::size_t most_counts = 256, most_places = 4096, most_ways = 64;

  static constexpr std::uint64_t any_known_way = 1;  // in place of the hash of a way

  struct Measure {
    enum class Kind : std::uint8_t { base_cost, charged_cost, memory, count };

    Kind kind;
    Name count;

    auto operator<=>(const Measure&) const = default;
  };
  using Readings = std::map<Measure, std::int64_t>;

  // A stretch of time in which the game is ready and no scene comes or goes.
  struct Visit {
    std::uint64_t place, way;  // hashes: of what is there, and of what has happened since it was there last
    SceneId scene;             // what to call the place
    bool is_by_known_scenes = false;
    Time since, until = never;
    Readings readings;  // the least cost of a frame, and the rest as they were at the end
  };
  struct Trend {
    int trips = 0, rises = 0;  // the rises count trips that overlap too
    std::int64_t to = 0, first_rise = 0, last_rise = 0;
    Time at;  // of the last return, which was to `scene`
    SceneId scene;
  };
  struct KnownPlace {
    std::int64_t left_at = 0;  // in steps
    Time visited_at;
    Readings readings;
    std::map<std::uint64_t, std::map<Measure, Trend>> trends;  // by way
  };

  // Nothing in a simulated run grows unless the game tells of it, so other runs pay nothing for this check.
  void follow() { is_following_ = true; }

  void travel(std::uint64_t step) {
    end_visit();
    if (is_following_) last_taken_[step] = ++steps_;
  }

  void bring(SceneId scene) {
    travel(hash_with(0, scene.index()));
    last_brought_ = steps_;
    if (is_following_ && !std::exchange(brought_.touch(scene), true)) last_new_scene_ = steps_;
  }

  void note_costs(const ev::Frames& e) {
    Duration base = e.causes.empty() ? e.cost : 0s, charged{};
    for (const Cause& cause : e.causes) {
      if (cause.work == WorkKind::base) base += cause.cost;
      if (cause.work == WorkKind::charged) charged += cause.cost;
    }
    for (const auto& [kind, cost] :
         {std::pair(Measure::Kind::base_cost, base), {Measure::Kind::charged_cost, charged}}) {
      std::int64_t& least = visit_->readings.try_emplace({kind}, cost.count()).first->second;
      least = std::min<std::int64_t>(least, cost.count());
    }
  }

  void begin_visit() {
    has_changed_ = false;
    if (run_state.waits.phase() != Phase::ready) return;
    Visit visit{.since = now()};
    for (const auto& [id, scene] : run_state.scenes) {
      if (!scene.has_copy()) continue;
      if (!scene.is_active() && scene.state != SceneState::loaded) return;
      visit.place += hash_with(id.index(), scene.is_active() ? 1 : 0);
      if (scene.is_active() && world.scenes[id].bounds) visit.scene = std::min(visit.scene, id);
    }
    for (const auto& entry : run_state.players) {
      if (entry.value.presence != Player::Presence::absent) ++visit.place;
    }
    file_visit();
    if (places_.size() == most_places && !places_.contains(visit.place)) return;
    const std::int64_t left_at = places_[visit.place].left_at;
    for (const auto& [step, taken_at] : last_taken_) visit.way += taken_at > left_at ? step : 0;
    visit.is_by_known_scenes = last_brought_ > left_at && last_new_scene_ <= left_at;
    visit_ = std::move(visit);
  }

  void end_visit() {
    has_changed_ = true;
    if (!visit_ || visit_->until != never) return;
    visit_->until = now();
    places_[visit_->place].left_at = steps_;
    visit_->readings[{Measure::Kind::memory}] = memory_.count;
    for (const auto& [of, count] : counts_) visit_->readings[{Measure::Kind::count, of}] = count;
  }

  void file_visit() {
    if (!visit_) return;
    KnownPlace& place = places_[visit_->place];
    if (visit_->way != 0 && (place.trends.size() < most_ways || place.trends.contains(visit_->way)))
      extend_trends(place, visit_->way);
    if (visit_->is_by_known_scenes) extend_trends(place, any_known_way);
    place.visited_at = visit_->since;
    place.readings = std::move(visit_->readings);
    visit_.reset();
  }

  void extend_trends(KnownPlace& place, std::uint64_t way) {
    for (const auto& [measure, after] : visit_->readings) {
      const auto last = place.readings.find(measure);
      if (last == place.readings.end()) continue;
      const std::int64_t before = last->second;
      const bool is_pooled = way == any_known_way;
      Trend& trend = is_pooled ? pooled_[measure] : place.trends[way][measure];
      // Other trips may lie between two like ones. What they undo is not lasting.
      const bool has_fallen = !is_pooled && trend.trips > 0 && before < trend.to;
      if (has_fallen || after - before <= noise_of(measure, before)) flat_.emplace(way, measure);
      ++trend.rises;
      // Trips that overlap could all show one and the same rise.
      if (trend.trips > 0 && place.visited_at < trend.at) continue;
      if (trend.trips++ == 0) trend.first_rise = after - before;
      trend.to = after;
      trend.last_rise = after - before;
      trend.at = visit_->since;
      trend.scene = visit_->scene;
    }
  }

  // By how much two readings may differ with nothing behind it.
  std::int64_t noise_of(Measure measure, std::int64_t reading) const {
    const FrameSpec& frame = run_state.platform.frame;
    if (measure.kind == Measure::Kind::base_cost) return (frame.budget() / 200 + 2 * frame.spread).count();
    return measure.kind == Measure::Kind::memory ? reading / 10'000 : 0;
  }

  // Only the whole run shows that a rise does not level off.
  void judge() {
    end_visit();
    file_visit();
    for (const auto& [hash, place] : places_) {
      for (const auto& [way, trends] : place.trends) judge(way, trends);
    }
    judge(any_known_way, pooled_);
    places_.clear();
    pooled_.clear();
    flat_.clear();
  }
  void judge(std::uint64_t way, const std::map<Measure, Trend>& trends) {
    for (const auto& [measure, trend] : trends) {
      const bool slows_down = trend.last_rise < (trend.first_rise + 1) / 2;
      if (way == any_known_way && trend.rises < rises_of_a_pooled_trend) continue;
      if (trend.trips >= trips_of_a_trend && !slows_down && !flat_.contains({way, measure}))
        report(measure, trend);
    }
  }

  void report(Measure measure, const Trend& trend) {
    const SceneId scene = trend.scene;
    constexpr auto subjects = spelt("base cost", "charged cost", "memory");
    const bool is_count = measure.kind == Measure::Kind::count;
    const std::string_view subject =
        is_count ? name(measure.count) : subjects.at(static_cast<std::size_t>(measure.kind));
    findings.report({FindingKind::growth, subject, trend.at, {}, trend.trips}, [&] {
      const auto amount = [&](std::int64_t value) {
        return is_count                                ? grouped(value)
               : measure.kind == Measure::Kind::memory ? to_text(Bytes{value})
                                                       : to_text(Duration(value));
      };
      const std::string what = is_count ? fmt::format("the count of {}", subject)
                               : measure.kind == Measure::Kind::memory
                                   ? "the memory in use"
                                   : fmt::format("the {} of a frame", subject);
      return Explanation{
          fmt::format(
              "growth at {}: {} rose on each of {} round trips, by {} on the last{}, and has reached {}{}",
              to_text(trend.at), what, trend.trips, amount(trend.last_rise),
              scene ? fmt::format(" (back to {})", name(scene)) : "", amount(trend.to),
              outlook(measure, trend)),
          "Find what each trip adds and never removes, such as a listener, a timer or a cached object."};
    });
  }

  std::string outlook(Measure measure, const Trend& trend) const {
    const Platform& platform = run_state.platform;
    const bool is_memory = measure.kind == Measure::Kind::memory;
    if (measure.kind == Measure::Kind::count || (is_memory && !platform.memory)) return {};
    const Duration taken = measure.kind == Measure::Kind::charged_cost ? platform.frame.base : 0s;
    const std::int64_t room =
        (is_memory ? platform.memory->count : (platform.frame.budget() - taken).count()) - trend.to;
    if (room < 0) return {};
    return fmt::format("; at this rate, {} after {}",
                       is_memory ? "memory runs out" : "every frame is over budget",
                       counted(room / trend.last_rise + 1, "more trip"));
  }

  bool is_following_ = false, has_changed_ = true;
  Bytes memory_;
  std::map<Name, std::int64_t> counts_;
  std::int64_t steps_ = 0, last_brought_ = 0, last_new_scene_ = 0;  // in steps
  Sparse<SceneId, bool> brought_;
  std::map<std::uint64_t, std::int64_t> last_taken_;  // when each kind of step was
  std::optional<Visit> visit_;                        // the latest
  std::map<std::uint64_t, KnownPlace> places_;
  std::map<Measure, Trend> pooled_;  // of the trips through known scenes, back to whichever place
  // What has failed to rise on a way, seen from any place.
  std::set<std::pair<std::uint64_t, Measure>> flat_;
};

}  // namespace levelsim::check
