#pragma once

#include <fmt/format.h>
#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "levelsim/units.h"
#include "levelsim/world.h"
#include "sim/base/escape.h"
#include "sim/report/result/result.h"
#include "sim/report/timeline/timeline.h"

// The page's data is written as text at once, since its size decides how much detail a run gets.

namespace levelsim::page {

// `write` gives the JSON of one item.
template <class Items, class Write>
std::string json_list(const Items& items, const Write& write) {
  std::string text = "[";
  for (const auto& item : items) {
    if (text.size() > 1) text += ',';
    text += write(item);
  }
  return text + "]";
}

inline std::string json_list(const std::vector<std::string>& items) {
  return fmt::format("[{}]", fmt::join(items, ","));
}

template <class Texts>
std::string json_texts(const Texts& texts) {
  return json_list(texts, json_text);
}

inline std::int64_t whole_us(Time time) { return time.time_since_epoch() / 1us; }

// Six figures place a point to a pixel on any map.
inline std::string coordinate(double value) {
  return std::isfinite(value) ? fmt::format("{:.6g}", value) : "0";
}

// assets/page.html with its style and its scripts in it, around a verdict in words and the report's JSON.
std::string assembled_page(std::string_view verdict, std::string_view report);

}  // namespace levelsim::page

// Results as assets/findings.js and assets/coverage.js read them. Members come without their braces.

namespace levelsim::page {

// All but the findings, of which `unlisted` are not on the page.
std::string scenario_members(const ScenarioResult& scenario, std::size_t unlisted);
std::string finding_members(const ScenarioResult& scenario, const FindingResult& finding);
// The lines that are nearest to the finding and fit in `room` bytes.
std::string story_data(const Story& story, std::size_t room);

// A run's members as assets/data.js reads them, without braces, in the most detail that fits in `room` bytes.
// It stays exact around `moments` and each machine's worst frame. If nothing fits, it is as small as it gets.
std::string run_data(const timeline::Run& run, std::vector<Time> moments, std::size_t room);

// What the maps need of a world, seen from above, as assets/data.js reads it.
std::string world_data(const WorldFile& file, bool is_game);

}  // namespace levelsim::page
