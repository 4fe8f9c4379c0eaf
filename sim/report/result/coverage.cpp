#include "sim/report/result/coverage.h"

#include <algorithm>
#include <bit>
#include <set>

namespace levelsim {
namespace {

constexpr Circumstances any_phase = (Circumstances{1} << count_of<Phase>)-1;
constexpr Circumstances any_circumstance = (Circumstances{1} << circumstance_count) - 1;
constexpr Circumstances after_boot = any_circumstance & ~circumstance_bit(Phase::boot);

// These two leave out what the simulator's own rules forbid.
Circumstances within_reach_of(Action action) {
  const bool needs_a_standing_player =
      action == Action::walk || action == Action::sprint || action == Action::stop;
  return needs_a_standing_player ? after_boot : any_circumstance;
}

Circumstances within_reach_of(Fault fault) {
  const Circumstances reading = any_phase | circumstance_bit(SceneState::loading);
  if (fault == Fault::read_error) return reading & after_boot;
  if (fault == Fault::disk_stall || fault == Fault::fast_disk) return reading;
  if (fault > Fault::destroyed) return any_circumstance;
  Circumstances with_a_ticket = after_boot;
  for (const Phase phase : all_of<Phase>()) {
    if (!has_wait_list(phase)) with_a_ticket &= ~circumstance_bit(phase);
  }
  return with_a_ticket;
}

template <class Stimulus>
void add_coverage_row(CoverageResult& result, const CoverageTotals& totals, Stimulus stimulus,
                      bool asked_for) {
  const auto& runs = totals.runs[stimulus_of(stimulus)];
  if (!asked_for && std::ranges::all_of(runs, [](std::int64_t count) { return count == 0; })) return;
  const Circumstances possible = totals.arose & within_reach_of(stimulus);
  CoverageResult::Row row{.name = name_of(stimulus), .is_fault = std::is_same_v<Stimulus, Fault>};
  for (std::size_t i = 0; i < circumstance_count; ++i) {
    if (runs[i] == 0 && ((possible >> i) & 1U) == 0) continue;
    row.runs[i] = runs[i];
    ++result.pairs_possible;
    result.pairs_met += runs[i] > 0 ? 1 : 0;
  }
  result.rows.push_back(row);
}

void add_coverage_rows(CoverageResult& result, const CoverageTotals& totals, const FaultRates& faults) {
  result.arose = totals.arose;
  for (const Action action : all_of<Action>()) add_coverage_row(result, totals, action, /*asked_for=*/false);
  for (const Fault fault : all_of<Fault>())
    add_coverage_row(result, totals, fault, static_cast<bool>(faults[fault]));
}

// A shard with no run knows nothing of volumes and gates, and counts none.
CoverageResult::Landmarks missed_by_both(CoverageResult::Landmarks one,
                                         const CoverageResult::Landmarks& other) {
  if (one.count != other.count) return one.count > other.count ? one : other;
  const std::set<std::string> missed(other.missed.begin(), other.missed.end());
  std::erase_if(one.missed, [&](const std::string& name) { return !missed.contains(name); });
  return one;
}

EnumMap<Landmark, CoverageResult::Landmarks> landmarks_of(const CoverageTotals& totals, const World& world) {
  EnumMap<Landmark, CoverageResult::Landmarks> landmarks;
  const auto add = [&](Landmark kind, std::size_t index, const std::string& name) {
    ++landmarks[kind].count;
    if (!totals.reached.has(kind, index)) landmarks[kind].missed.push_back(name);
  };
  for (const SceneId id : world.scenes.ids()) add(Landmark::scene, id.index(), world.scenes[id].name);
  for (const LevelId id : world.levels.ids()) add(Landmark::level, id.index(), world.levels[id].name);
  for (std::size_t i = 0; i < world.portals.size(); ++i) add(Landmark::portal, i, world.portals[i].name);
  if (!totals.followed_triggers) return landmarks;
  for (const VolumeId id : world.volumes.ids()) {
    if (!world.volumes[id].preview_only) add(Landmark::volume, id.index(), world.volumes[id].name);
  }
  for (std::size_t gate = 0; gate < 2 * world.switchers.size(); ++gate) {
    add(Landmark::gate, gate,
        world.switchers[SwitcherId(gate / 2)].name + (gate % 2 == 0 ? ".gate1" : ".gate2"));
  }
  return landmarks;
}

}  // namespace

void CoverageTotals::add(const CoverageTotals& other) {
  for (std::size_t stimulus = 0; stimulus < stimulus_count; ++stimulus) {
    for (std::size_t i = 0; i < circumstance_count; ++i) runs[stimulus][i] += other.runs[stimulus][i];
  }
  arose |= other.arose;
  reached.add(other.reached);
  followed_triggers |= other.followed_triggers;
}

CoverageTotals coverage_totals_of(const RunCoverage& run) {
  CoverageTotals totals{
      .arose = run.arose, .reached = run.reached, .followed_triggers = run.followed_triggers};
  for (std::size_t stimulus = 0; stimulus < stimulus_count; ++stimulus) {
    for (Circumstances met = run.met[stimulus]; met != 0; met &= met - 1) {
      totals.runs[stimulus][static_cast<std::size_t>(std::countr_zero(met))] = 1;
    }
  }
  return totals;
}

CoverageResult assess_coverage(const CoverageTotals& totals, const World& world, const FaultRates& faults) {
  CoverageResult result{.landmarks = landmarks_of(totals, world)};
  add_coverage_rows(result, totals, faults);
  return result;
}

CoverageResult merge_coverage(const CoverageResult& one, const CoverageResult& other) {
  CoverageTotals totals{.arose = one.arose | other.arose};
  FaultRates faults;
  for (const CoverageResult* part : {&one, &other}) {
    for (const CoverageResult::Row& row : part->rows) {
      const std::optional<Fault> fault = row.is_fault ? enum_named<Fault>(row.name) : std::nullopt;
      if (fault) faults[*fault] = {Chance::certain};
      auto& runs =
          totals.runs[fault ? stimulus_of(*fault) : stimulus_of(enum_named<Action>(row.name).value())];
      for (std::size_t i = 0; i < circumstance_count; ++i) runs[i] += row.runs[i].value_or(0);
    }
  }
  CoverageResult result;
  for (const Landmark kind : all_of<Landmark>())
    result.landmarks[kind] = missed_by_both(one.landmarks[kind], other.landmarks[kind]);
  add_coverage_rows(result, totals, faults);
  return result;
}

}  // namespace levelsim
