#include "sim/runtime/machine/frame_meter.h"

namespace levelsim {
namespace {

// A replay file may hold a draw for every frame in this stream, and its finding may rest on any of them.
constexpr std::string_view every_frame_stream = "frame";

}  // namespace

FrameMeter::FrameMeter(const Platform& platform, Journal& journal, ChoiceSource& choices)
    : platform_(platform),
      journal_(journal),
      choices_(choices),
      budget_(platform.frame.budget()),
      spread_(std::min(platform.frame.spread, platform.frame.base)),
      draws_every_frame_(spread_.most() > 0s && choices.has_recorded(every_frame_stream)),
      idle_length_(length_of(platform.frame.base)) {}

void FrameMeter::charge(SceneId scene, WorkKind work, std::int64_t count, Duration cost) {
  cost = std::min(cost, longest_span - charged_);
  if (cost <= 0s) return;
  charged_ += cost;
  // A script may charge in a loop, which must not make as many causes.
  const auto same = work == WorkKind::charged ? std::ranges::find(work_, work, &Cause::work) : work_.end();
  if (same == work_.end()) return work_.push_back({scene, work, count, cost});
  same->cost += cost;
}

void FrameMeter::set_volume_tests(std::int64_t per_frame) {
  volume_tests_ = per_frame;
  volume_test_cost_ = scaled(platform_.costs.volume_test, static_cast<double>(per_frame));
  idle_length_ = length_of(idle_cost());
}

void FrameMeter::set_upkeep(Duration upkeep) {
  if (upkeep != upkeep_) flush();
  upkeep_ = upkeep;
  idle_length_ = length_of(idle_cost());
}

void FrameMeter::set_standing_charge(Duration cost) {
  if (cost != standing_charge_) flush();
  standing_charge_ = cost;
  idle_length_ = length_of(idle_cost());
}

Duration FrameMeter::length_of(Duration cost) const {
  if (cost <= budget_) return budget_;
  return platform_.frame.vsync ? (cost + budget_ - 1ns) / budget_ * budget_ : cost;
}

// What the spread adds to the current frame, if that frame is to be reported by itself. The base of a frame
// with work is a choice wherever it can decide a hitch or the worst frame, so that searches can vary it.
std::optional<Duration> FrameMeter::own_variation() {
  if (spread_.most() == 0s) return std::nullopt;
  const Duration cost = idle_cost() + charged_;
  if (draws_every_frame_ || (!work_.empty() && cost + spread_.most() > std::min(costliest_, budget_))) {
    if (!stream_) stream_ = choices_.stream(draws_every_frame_ ? every_frame_stream : "spread");
    const std::uint64_t step = choices_.below(stream_, "base", static_cast<std::uint64_t>(spread_.steps()));
    const Duration variation = spread_.of_step(static_cast<std::int64_t>(step));
    costliest_ = std::max(costliest_, cost + variation);
    return variation;
  }
  if (cost + spread_.most() <= budget_) return std::nullopt;
  const Duration variation = spread_.of_frame(journal_.frame());
  return std::max(cost, cost + variation) > budget_ ? std::optional(variation) : std::nullopt;
}

Time FrameMeter::next_long_idle_frame() const {
  if (spread_.most() == 0s) return never;
  const Duration room = budget_ - idle_cost();
  if (draws_every_frame_ || room < 0s) return journal_.now();
  if (spread_.most() <= room) return never;
  std::int64_t ahead = 0;
  while (spread_.of_frame(journal_.frame() + ahead) <= room) ++ahead;
  return journal_.now() + ahead * budget_;
}

Duration FrameMeter::end_frame() {
  const bool had_work = !work_.empty();
  const std::optional<Duration> variation = own_variation();
  record(1, variation);
  if (variation || (had_work && span_.length != budget_)) flush();
  return span_.length;
}

void FrameMeter::record(std::int64_t count, std::optional<Duration> variation) {
  const bool goes_on = span_.count > 0 && !variation && span_.volume_tests == volume_tests_ &&
                       work_.size() == span_work_ &&
                       std::equal(work_.begin(), work_.end(), span_causes_.begin());
  if (!goes_on) {
    flush();
    span_work_ = work_.size();
    charge({}, WorkKind::charged, 0, standing_charge_);
    charge({}, WorkKind::volume_tests, volume_tests_, volume_test_cost_);
    charge({}, WorkKind::base, 0, platform_.frame.base + upkeep_ + variation.value_or(0s));
    span_causes_.swap(work_);
    span_ = {journal_.now(),
             0,
             charged_,
             length_of(charged_),
             volume_tests_,
             span_causes_,
             variation ? 0s : spread_.most(),
             journal_.frame()};
  }
  span_.count += count;
  work_.clear();
  charged_ = 0s;
}

void FrameMeter::flush() {
  if (span_.count > 0) journal_.emit(span_);
  span_.count = 0;
}

}  // namespace levelsim
