#pragma once

// The page's data is written as text at once, since its size decides how much detail a run gets.

#include <fmt/format.h>

#include <cmath>
#include <string>
#include <vector>

#include "levelsim/units.h"
#include "sim/base/escape.h"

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

}  // namespace levelsim::page
