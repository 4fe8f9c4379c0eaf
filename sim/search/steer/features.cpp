#include "sim/search/steer/features.h"

#include <algorithm>

namespace levelsim {

void FeatureFinder::on_event(const Event& event, const Situation& situation) {
  constexpr std::size_t most_marks = 4 * Corpus::most_draws;
  if (const auto* acted = std::get_if<ev::Acted>(&event.what))
    note_stimulus(stimulus_of(acted->action), acted->scene, event.time, situation);
  if (const auto* struck = std::get_if<ev::FaultInjected>(&event.what))
    note_stimulus(stimulus_of(struck->fault), struck->scene, event.time, situation);
  if (event.peer) return;
  ++events_;
  const bool is_news = marks_.empty() || marks_.back().draws != draws_ || marks_.back().time != event.time;
  if (is_news && marks_.size() < most_marks) marks_.push_back({events_, draws_, event.time});
}

void FeatureFinder::note_stimulus(std::size_t stimulus, SceneId scene, Time now, const Situation& situation) {
  constexpr std::int64_t just_after = 3;  // frames
  const auto met = [&](auto... parts) { note(FeatureGroup::action, hash_of_parts(stimulus, parts...), now); };
  if (scene) met(scene.index(), situation.state_of(scene));
  met(situation.in_level());
  for (const RequestKind kind : all_of<RequestKind>()) met(situation.after_requests(kind));
  const Moment& latest = situation.latest();
  const std::int64_t frames = (now - latest.time) / situation.frame();
  if (frames <= just_after) met(latest.kind, frames, situation.is_paused());
}

void FeatureFinder::on_draw(const Question& question, std::uint64_t answer, Time now) {
  const std::uint64_t hash =
      hash_of_parts(hash_of_text(question.label), question.count <= few_answers ? answer : 0);
  const std::size_t order = draws_++;
  note(FeatureGroup::question, {feature_of(hash), draws_, now, order});
}

void FeatureFinder::note(FeatureGroup group, Sighting sighting) {
  if (seen_[group][sighting.feature]) return;
  seen_[group][sighting.feature] = true;
  sightings_[group].push_back(sighting);
}

// Other answers at a rare question may well turn one finding into another.
void FeatureFinder::note_finding(const Finding& finding, const Corpus& questions) {
  const auto after = std::ranges::upper_bound(marks_, finding.at, {}, &Mark::time);
  if (after == marks_.begin()) return;
  const std::size_t draws = std::prev(after)->draws;
  const Sighting* rarest = nullptr;
  for (const Sighting& question : sightings_[FeatureGroup::question]) {
    if (question.draws > draws) break;
    if (rarest == nullptr || questions.shown(question.feature) <= questions.shown(rarest->feature))
      rarest = &question;
  }
  constexpr std::uint64_t rare_one_in = 16;
  if (rarest == nullptr || questions.shown(rarest->feature) > questions.fresh_runs() / rare_one_in) return;
  note(FeatureGroup::finding,
       {feature_of(hash_of_parts(finding.kind, rarest->feature)), draws, finding.at, rarest->cause});
}

void FeatureFinder::conclude(const RunResult& run_result, const Corpus& questions) {
  for (const FeatureHit& hit : run_result.coverage.feature_hits) {
    const auto after = std::ranges::upper_bound(marks_, hit.events, {}, &Mark::events);
    if (after == marks_.begin()) continue;
    note(hit.is_goal ? FeatureGroup::goal : FeatureGroup::action,
         {hit.feature, std::prev(after)->draws, std::prev(after)->time});
  }
  for (const Finding& finding : run_result.findings) note_finding(finding, questions);
}

}  // namespace levelsim
