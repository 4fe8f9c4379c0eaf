#include "sim/result_file/parts.h"

namespace levelsim::result_file {
namespace {

template <class Circumstance>
void read_cells(std::span<const Node> entries, CoverageResult::Row& row, Circumstances& arose) {
  for (const Node& entry : entries) {
    const auto circumstance = key_as_named<Circumstance>(entry);
    row.runs[circumstance_of(circumstance)] = as_sum(entry);
    arose |= circumstance_bit(circumstance);
  }
}

template <class Stimulus>
void read_rows(std::span<const Node> entries, CoverageResult& coverage) {
  for (const Node& entry : entries) {
    CoverageResult::Row row{.name = name_of(key_as_named<Stimulus>(entry)),
                            .is_fault = std::is_same_v<Stimulus, Fault>};
    const Members cells(entry);
    read_cells<Phase>(cells.entries("phases"), row, coverage.arose);
    read_cells<SceneState>(cells.entries("scene_states"), row, coverage.arose);
    std::erase_if(coverage.rows, [&](const CoverageResult::Row& other) {
      return other.name == row.name && other.is_fault == row.is_fault;
    });
    coverage.rows.push_back(row);
  }
}

Circumstances as_circumstances(const Node& node) {
  const Members members(node);
  Circumstances all = 0;
  for (const Node& item : members.items("phases")) all |= circumstance_bit(as_named<Phase>(item));
  for (const Node& item : members.items("scene_states")) all |= circumstance_bit(as_named<SceneState>(item));
  return all;
}

}  // namespace

CoverageResult as_coverage(const Node& node) {
  const Members members(node), pairs(members.require("pairs"));
  CoverageResult coverage{.pairs_met = pairs.count("met"), .pairs_possible = pairs.count("possible")};
  read_rows<Action>(members.entries("actions"), coverage);
  read_rows<Fault>(members.entries("faults"), coverage);
  // Older files show what arose only through the rows.
  coverage.arose = members.optional("arose", as_circumstances).value_or(coverage.arose);
  for (const Landmark kind : all_of<Landmark>()) {
    const Members landmarks(members.require(std::string(name_of(kind)) + "s"));
    coverage.landmarks[kind] = {landmarks.count("count"), landmarks.texts("never_reached")};
  }
  return coverage;
}

}  // namespace levelsim::result_file
