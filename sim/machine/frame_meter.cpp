#include "sim/machine/frame_meter.h"

#include "sim/machine/scaled.h"

namespace levelsim {

FrameMeter::FrameMeter(const Platform& platform, Journal& journal)
    : platform_(platform), journal_(journal), budget_(platform.frame.budget()) {}

void FrameMeter::charge(SceneId scene, WorkKind work, std::int64_t count, Duration cost) {
  cost = std::min(cost, longest_span - charged_);
  if (cost <= 0s) return;
  charged_ += cost;
  causes_.push_back({scene, work, count, cost});
}

Duration FrameMeter::volume_test_cost() const {
  const Duration each = platform_.costs.volume_test;
  return each == 0s ? each : scaled(each, static_cast<double>(volume_tests_));
}

Duration FrameMeter::length_of(Duration cost) const {
  if (cost <= budget_) return budget_;
  return platform_.frame.vsync ? (cost + budget_ - 1ns) / budget_ * budget_ : cost;
}

Duration FrameMeter::end_frame() {
  const bool had_work = !causes_.empty();
  const Duration length = record(1);
  if (had_work && length > budget_) flush();
  return length;
}

Duration FrameMeter::record(std::int64_t count) {
  charge({}, WorkKind::volume_tests, volume_tests_, volume_test_cost());
  charge({}, WorkKind::base, 0, platform_.frame.base);
  if (span_.count == 0 || span_.volume_tests != volume_tests_ || causes_ != span_causes_) {
    flush();
    span_causes_.swap(causes_);
    span_ = {journal_.now(), 0, charged_, length_of(charged_), volume_tests_, span_causes_};
  }
  span_.count += count;
  causes_.clear();
  charged_ = 0s;
  return span_.length;
}

void FrameMeter::flush() {
  if (span_.count > 0) journal_.emit(span_);
  span_.count = 0;
}

}  // namespace levelsim
