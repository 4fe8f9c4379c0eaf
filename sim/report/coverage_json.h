#pragma once

// Only for the JSON report, which has paid for this library already.

#include <nlohmann/json.hpp>

#include "sim/result/coverage.h"

namespace levelsim {

template <class Circumstance>
nlohmann::ordered_json runs_by_circumstance_json(const CoverageResult::Row& row) {
  auto json = nlohmann::ordered_json::object();
  for (const Circumstance circumstance : all_of<Circumstance>()) {
    if (const auto& runs = row.runs[circumstance_of(circumstance)])
      json[std::string(name_of(circumstance))] = *runs;
  }
  return json;
}

template <class Circumstance>
std::vector<std::string_view> circumstance_names(Circumstances set) {
  std::vector<std::string_view> names;
  for (const Circumstance circumstance : all_of<Circumstance>()) {
    if ((set & circumstance_bit(circumstance)) != 0) names.push_back(name_of(circumstance));
  }
  return names;
}

inline nlohmann::ordered_json coverage_json(const CoverageResult& coverage) {
  const auto empty = nlohmann::ordered_json::object();
  nlohmann::ordered_json json{{"pairs", {{"met", coverage.pairs_met}, {"possible", coverage.pairs_possible}}},
                              {"actions", empty},
                              {"faults", empty}};
  for (const CoverageResult::Row& row : coverage.rows) {
    json[row.is_fault ? "faults" : "actions"][std::string(row.name)] = {
        {"phases", runs_by_circumstance_json<Phase>(row)},
        {"scene_states", runs_by_circumstance_json<SceneState>(row)}};
  }
  for (const Landmark kind : all_of<Landmark>()) {
    const CoverageResult::Landmarks& landmarks = coverage.landmarks[kind];
    json[std::string(name_of(kind)) + "s"] = {{"count", landmarks.count},
                                              {"never_reached", landmarks.missed}};
  }
  json["arose"] = {{"phases", circumstance_names<Phase>(coverage.arose)},
                   {"scene_states", circumstance_names<SceneState>(coverage.arose)}};
  return json;
}

}  // namespace levelsim
