#include "sim/runtime/machine/frame_meter.h"

#include "sim/model/platform.h"
#include "sim/runtime/machine/base_cost.h"

namespace levelsim {

FrameMeter::FrameMeter(const Platform& platform, Journal& journal, ChoiceSource* choices)
    : platform_(platform),
      journal_(journal),
      base_choices_(platform.frame.spread == 0s ? nullptr : choices),
      budget_(platform.frame.budget()),
      base_(platform.frame.base),
      idle_length_(length_of(platform.frame.base)) {}

void FrameMeter::charge(SceneId scene, WorkKind work, std::int64_t count, Duration cost) {
  cost = std::min(cost, longest_span - charged_);
  if (cost <= 0s) return;
  charged_ += cost;
  work_.push_back({scene, work, count, cost});
}

void FrameMeter::set_volume_tests(std::int64_t per_frame) {
  volume_tests_ = per_frame;
  idles_ = false;
  volume_test_cost_ = scaled(platform_.costs.volume_test, static_cast<double>(per_frame));
  idle_length_ = length_of(platform_.frame.base + upkeep_ + volume_test_cost_);
}

void FrameMeter::set_upkeep(Duration upkeep) {
  if (upkeep != upkeep_) flush();
  upkeep_ = upkeep;
  set_volume_tests(volume_tests_);
}

Duration FrameMeter::length_of(Duration cost) const {
  if (cost <= budget_) return budget_;
  return platform_.frame.vsync ? (cost + budget_ - 1ns) / budget_ * budget_ : cost;
}

void FrameMeter::vary_base() {
  const Duration base = draw_base(platform_.frame, *base_choices_);
  if (base != base_) flush();
  base_ = base;
}

void FrameMeter::begin_span() {
  flush();
  span_work_ = work_.size();
  charge({}, WorkKind::volume_tests, volume_tests_, volume_test_cost_);
  charge({}, WorkKind::base, 0, base_ + upkeep_);
  span_causes_.swap(work_);
  span_ = {journal_.now(), 0, charged_, length_of(charged_), volume_tests_, span_causes_};
}

void FrameMeter::take_work() {
  const bool goes_on = span_.count > 0 && span_.volume_tests == volume_tests_ && work_.size() == span_work_ &&
                       std::equal(work_.begin(), work_.end(), span_causes_.begin());
  if (!goes_on) begin_span();
  idles_ = span_work_ == 0;
  work_.clear();
  charged_ = 0s;
}

void FrameMeter::flush() {
  if (span_.count > 0) journal_.emit(span_);
  span_.count = 0;
  idles_ = false;
}

}  // namespace levelsim
