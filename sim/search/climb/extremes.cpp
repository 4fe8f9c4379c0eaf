#include "sim/search/climb/extremes.h"

namespace levelsim {
namespace {}  // namespace
std::optional<std::int64_t> score_of(Peak peak, const RunResult& run_result) {
  if (peak == Peak::memory) return run_result.peak_memory.count;
  if (peak == Peak::frame && !run_result.frames.histogram.empty())
    return run_result.frames.worst.cost.count();
  if (peak == Peak::lead && run_result.least_lead) return -run_result.least_lead->time.count();
  return std::nullopt;
}

void Extremes::add(Extremes other) {
  players = std::max(players, other.players);
  holds_scenes = holds_scenes || other.holds_scenes;
  const auto rank = [](const BestRun& best) { return std::pair(-best.score, best.seed); };
  // `merge` moves over the peaks that are missing here, and leaves the others to be compared.
  best_runs.merge(other.best_runs);
  for (auto& [peak, theirs] : other.best_runs) {
    if (rank(theirs) < rank(best_runs[peak])) best_runs[peak] = std::move(theirs);
  }
}

void RunWatcher::on(const Event& event) {
  if (const auto* acted = std::get_if<ev::Acted>(&event.what)) {
    if (acted->action == Action::join) players_.insert(acted->who);
    if (acted->action == Action::leave) players_.erase(acted->who);
    most_players_ = std::max(most_players_, static_cast<int>(players_.size()));
    holds_scenes_ = holds_scenes_ || acted->action == Action::need;
  } else if (const auto* active = std::get_if<ev::Active>(&event.what)) {
    activations_.emplace_back(active->scene, event.time);
  } else if (const auto* memory = std::get_if<ev::Memory>(&event.what);
             memory && memory->bytes > most_memory_) {
    most_memory_ = memory->bytes;
    most_memory_at_ = event.time;
  }
}

std::vector<Time> RunWatcher::moments_of(Peak peak, const RunResult& run_result) const {
  if (peak == Peak::frame) return {run_result.frames.worst.at};
  if (peak == Peak::memory) return {most_memory_at_};
  const Lead& lead = run_result.least_lead.value();
  std::vector<Time> moments;
  for (const auto& [scene, time] : activations_) {
    if (scene == lead.scene) moments.push_back(time + std::max<Duration>(lead.time, 0s));
  }
  if (moments.empty()) moments.emplace_back(run_result.simulated);
  return moments;
}

}  // namespace levelsim
