#include "sim/report/timeline/thinning.h"

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

namespace levelsim::timeline {
namespace {

// Picks rows: those in a window, and of the others the best of each key in each slot.
template <class Row>
class Sieve {
 public:
  Sieve(const std::vector<Row>& rows, const Detail& detail)
      : rows_(rows), detail_(detail), kept_(rows.size()) {
    keep_if([&](const Row& row) { return detail.touches_window(row.at, row.at); });
  }

  template <class Test>
  Sieve& keep_if(const Test& test) {
    for (std::size_t i = 0; i < rows_.size(); ++i) kept_[i] = kept_[i] || test(rows_[i]);
    return *this;
  }

  // Of equals, the last.
  template <class Key, class Merit>
  Sieve& keep_best(const Key& key, const Merit& merit) {
    std::map<std::pair<std::int64_t, std::decay_t<std::invoke_result_t<Key, Row>>>, std::size_t> best;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Row& row = rows_[i];
      if (detail_.touches_window(row.at, row.at)) continue;
      std::size_t& holder =
          best.try_emplace({detail_.slot_of(row.at), std::invoke(key, row)}, i).first->second;
      if (std::invoke(merit, row) >= std::invoke(merit, rows_[holder])) holder = i;
    }
    for (const auto& [slot, index] : best) kept_[index] = true;
    return *this;
  }

  template <class Key>
  Sieve& keep_last(const Key& key) {
    return keep_best(key, &Row::at);
  }

  std::vector<Row> rows() const {
    std::vector<Row> result;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      if (kept_[i]) result.push_back(rows_[i]);
    }
    return result;
  }

 private:
  const std::vector<Row>& rows_;
  const Detail& detail_;
  std::vector<bool> kept_;
};

constexpr auto one_key = [](const auto& /*row*/) { return 0; };

std::vector<Reading> thin_readings(const std::vector<Reading>& readings, const Detail& detail) {
  return Sieve(readings, detail).keep_best(one_key, &Reading::value).keep_last(one_key).rows();
}

// A scene that came and went within a slot leaves nothing.
std::vector<SceneChange> thin_scenes(const std::vector<SceneChange>& changes, const Detail& detail) {
  std::vector<SceneChange> result;
  Table<SceneId, SceneState> states;
  for (const SceneChange& change : Sieve(changes, detail).keep_last(&SceneChange::scene).rows()) {
    if (std::exchange(states.grow_to(change.scene), change.state) != change.state) result.push_back(change);
  }
  return result;
}

std::vector<Wait> thin_waits(const std::vector<Wait>& waits, const Detail& detail) {
  const auto matters = [&](const Wait& wait) {
    return wait.outcome == WaitOutcome::never || detail.touches_window(wait.at, wait.until);
  };
  const auto length = [](const Wait& wait) { return std::pair(wait.is_ticket, wait.until - wait.at); };
  return Sieve(waits, detail).keep_if(matters).keep_best(&Wait::who, length).rows();
}

}  // namespace

Detail::Detail(std::vector<Time> moments, Duration reach, Time end, std::int64_t slots)
    : slots_(slots), slot_length_(end.time_since_epoch() / slots + 1ns) {
  std::ranges::sort(moments);
  for (const Time moment : moments) {
    if (windows_.empty() || windows_.back().second < moment - reach)
      windows_.emplace_back(moment - reach, never);
    windows_.back().second = moment + reach;
  }
}

std::vector<Detail::Window>::const_iterator Detail::first_window_from(Time time) const {
  return std::ranges::lower_bound(windows_, time, {}, &Window::second);
}

bool Detail::touches_window(Time from, Time until) const {
  const auto window = first_window_from(from);
  return window != windows_.end() && window->first <= until;
}

std::int64_t Detail::slot_of(Time time) const {
  return time.time_since_epoch() / slot_length_ + (first_window_from(time) - windows_.begin());
}

std::vector<MergedFrames> thin_frames(const std::vector<Frames>& frames, const Detail* detail) {
  const bool keeps_hitches =
      detail != nullptr && std::ranges::count(frames, true, &Frames::is_hitch) <= detail->slots();
  std::vector<MergedFrames> result;
  bool can_grow = false;  // the last of the result
  for (const Frames& span : frames) {
    const bool stays = detail == nullptr || (span.is_hitch && keeps_hitches) ||
                       span.until - span.at >= detail->slot_length() ||
                       detail->touches_window(span.at, span.until);
    if (!stays && can_grow && detail->slot_of(result.back().at) == detail->slot_of(span.at) &&
        result.back().costliest->is_load_time == span.is_load_time) {
      MergedFrames& last = result.back();
      last.until = span.until;
      last.count += span.count;
      if (span.cost > last.costliest->cost) last.costliest = &span;
    } else {
      result.push_back({span.at, span.until, span.count, &span});
    }
    can_grow = !stays;
  }
  return result;
}

Machine thin_states(const Machine& machine, const Detail& detail) {
  return {.memory = thin_readings(machine.memory, detail),
          .queue = thin_readings(machine.queue, detail),
          .objects = thin_readings(machine.objects, detail),
          .scenes = thin_scenes(machine.scenes, detail),
          .phases = Sieve(machine.phases, detail).keep_last(one_key).rows(),
          .volumes = Sieve(machine.volumes, detail).keep_last(&VolumeChange::volume).rows(),
          .legs = Sieve(machine.legs, detail).keep_last(&PlayerLeg::who).rows(),
          .waits = thin_waits(machine.waits, detail),
          .steps = Sieve(machine.steps, detail).keep_best(one_key, &Step::is_fault).rows(),
          .log = Sieve(machine.log, detail).keep_last(one_key).rows(),
          .absences = machine.absences};
}

}  // namespace levelsim::timeline
