#include "sim/search/tape/recorder.h"

#include <algorithm>
#include <utility>

namespace levelsim {

StreamId Recorder::stream(std::string_view name) {
  const StreamId id = source_.stream(name);
  tracks_.grow_to(id).tape.stream = name;
  return id;
}

std::uint64_t Recorder::answer(const Question& question) {
  if (seed_ && draws_ >= most_seeded_draws) {
    ++draws_;
    return source_.answer(question);
  }
  auto label = label_ids_.find(question.label);
  if (label == label_ids_.end()) {
    label = label_ids_.emplace(question.label, tapes_.labels.add(std::string(question.label))).first;
  }
  const std::uint64_t value = source_.answer(question);
  Track& track = tracks_[question.stream];
  if (track.marked) track.step = track.tape.draws.size();
  track.tape.draws.push_back(
      {value, label->second, std::exchange(track.marked, false), question.count, draws_++});
  return value;
}

void Recorder::mark_step(StreamId stream) {
  source_.mark_step(stream);
  tracks_[stream].marked = true;
}

void Recorder::note_time(StreamId stream, Time now) {
  Track& track = tracks_[stream];
  if (!track.marked && track.step < track.tape.draws.size()) track.tape.draws[track.step].acts_at = now;
}

Tapes Recorder::take() {
  if (seed_ && draws_ > most_seeded_draws) return {.seed = seed_};
  for (Track& track : tracks_) {
    if (!track.tape.draws.empty()) tapes_.streams.push_back(std::move(track.tape));
  }
  std::ranges::sort(tapes_.streams, {}, &Tape::stream);
  return std::move(tapes_);
}

}  // namespace levelsim
