#include "sim/search/steer/steered_run.h"

#include "sim/runtime/roam/roam.h"

namespace levelsim {

class SteeredRun::Choices final : public ChoiceSource {
 public:
  explicit Choices(SteeredRun& run) : run_(run) {}

  StreamId stream(std::string_view name) override {
    const StreamId id = run_.player_.stream(name);
    if (name == timed_stream) run_.timed_stream_ = id;
    return id;
  }
  std::uint64_t answer(const Question& question) override {
    const std::uint64_t value = run_.answer(question);
    run_.features_.on_draw(question, value, run_.situation_.now());
    return value;
  }
  void mark_step(StreamId stream) override { run_.player_.mark_step(stream); }
  bool has_recorded(std::string_view stream) const override {
    return (stream == timed_stream && run_.timer_) || run_.player_.has_recorded(stream);
  }
  bool reserve(StreamId stream, Time from, Time until) override {
    return run_.player_.reserve(stream, from, until);
  }
  std::optional<Time> fixed_time(StreamId stream, Time now) override {
    return stream == run_.timed_stream_ ? run_.next_timed_step(now) : std::nullopt;
  }

 private:
  SteeredRun& run_;
};

SteeredRun::SteeredRun(Tapes prefix, std::uint64_t seed, TimingMemory& memory)
    : prefix_(std::move(prefix)),
      player_(prefix_, {.patience = 0, .seed = seed}),
      generator_(hash_with(seed, 1)),  // apart from the run's own numbers
      memory_(memory) {}

ActionTimer& SteeredRun::start_timer() { return timer_.emplace(memory_, situation_, generator_.next()); }

void SteeredRun::keep_answer(const std::string& label, std::uint64_t value, std::size_t from_draw) {
  kept_answers_[label] = value;
  keeps_from_ = from_draw;
}

std::unique_ptr<ChoiceSource> SteeredRun::choices() { return std::make_unique<Choices>(*this); }

void SteeredRun::on_event(const Event& event, const Names& names) {
  features_.on_event(event, situation_);
  const Situation::News news = situation_.on(event, names);
  if (news.ended) memory_.note(*news.ended);
  if (news.moment && timer_ && awaits_no_step_) timer_->on(*news.moment);
}

std::optional<Time> SteeredRun::next_timed_step(Time now) {
  const std::optional<Time> recorded = player_.fixed_time(timed_stream_, now);
  const ActionTimer::Step* own = timer_ ? timer_->next(now) : nullptr;
  is_timers_turn_ = own != nullptr && (!recorded || own->at < *recorded);
  awaits_no_step_ = own == nullptr && !recorded;
  return is_timers_turn_ ? own->at : recorded;
}

std::uint64_t SteeredRun::answer(const Question& question) {
  if (question.stream == timed_stream_) return answer_timed(question);
  if (features_.draws() >= keeps_from_ && question.weights.empty()) {
    const auto kept = kept_answers_.find(question.label);
    if (kept != kept_answers_.end() && kept->second < question.count) return kept->second;
  }
  const bool may_stop = aftermath_ && timed_stream_ && awaits_no_step_ && question.label == go_on_label;
  if (!may_stop || situation_.now() - *aftermath_ < timer_->done_at()) return player_.answer(question);
  has_interfered_ = true;
  return 0;
}

std::uint64_t SteeredRun::answer_timed(const Question& question) {
  has_interfered_ = true;
  if (question.label == action_label) std::ranges::copy(question.weights, memory_.allowed.values.begin());
  if (question.label == fixed_time_label)
    step_ = is_timers_turn_ ? std::optional(timer_->take()) : std::nullopt;
  if (!step_) return player_.answer(question);
  if (question.label == fixed_time_label)
    return static_cast<std::uint64_t>(step_->at.time_since_epoch() / 1ms);
  if (question.label == target_label && step_->target) return step_->target.index() + 1;
  if (question.label == action_label && memory_.allowed[step_->action] > 0)
    return static_cast<std::uint64_t>(step_->action);
  return generator_.answer(question);
}

}  // namespace levelsim
