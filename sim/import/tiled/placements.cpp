// Reads where a .world file puts its maps.

#include "sim/import/tiled/map.h"

#include <fmt/core.h>

#include <charconv>
#include <regex>
#include <set>

#include "sim/base/json_reader.h"
#include "sim/base/unit_text.h"
#include "sim/import/shared/extent.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim::tiled {
namespace {

// The library recurses over a pattern, and writes out its counted repeats.
bool is_small_pattern(std::string_view pattern) {
  constexpr double most_states = 4000;
  auto states = static_cast<double>(pattern.size());
  for (std::size_t close = pattern.find('}'); close != pattern.npos; close = pattern.find('}', close + 1)) {
    const std::size_t open = pattern.rfind('{', close);
    if (open == pattern.npos) continue;
    const std::size_t comma = pattern.find(',', open),
                      start = comma + 1 < close && comma != pattern.npos ? comma : open;
    double repeats = 1;
    std::from_chars(pattern.data() + start + 1, pattern.data() + close, repeats, std::chars_format::fixed);
    states *= std::max(repeats, 1.0);
  }
  return pattern.size() <= 300 && states <= most_states;
}

// Tiled's patterns are PCRE, which also has named groups and a flag for letter case.
std::regex compiled(JsonValue regexp) {
  std::string pattern = regexp.literal();
  if (!is_small_pattern(pattern)) regexp.fail("this is too long or has too many repeats");
  const std::string written = pattern;
  std::regex::flag_type flags = std::regex::ECMAScript;
#ifdef __GLIBCXX__
  flags |= std::regex_constants::__polynomial;  // never backtracks, so no pattern can hang the import
#endif
  if (pattern.starts_with("(?i)")) {
    flags |= std::regex::icase;
    pattern.erase(0, 4);
  }
  pattern = std::regex_replace(pattern, std::regex(R"(\(\?P?<\w+>)"), "(");
  if (pattern.find("(?=") != pattern.npos || pattern.find("(?!") != pattern.npos) {
    regexp.fail(fmt::format("'{}' looks ahead; list those maps instead", written));
  }
  try {
    std::regex expression(pattern, flags);
    if (expression.mark_count() == 2) return expression;
  } catch (const std::regex_error& error) {
    regexp.fail(fmt::format("'{}' cannot be used: {}", written, error.what()));
  }
  regexp.fail(fmt::format("'{}' does not capture exactly an x and a y", written));
}

// To Tiled, a value that is no whole number is as good as absent.
double whole_or(JsonValue value, double fallback) {
  const bool is_whole = value.is_number() && value.number() == std::floor(value.number());
  return is_whole ? value.number(-max_imported_coordinate, max_imported_coordinate) : fallback;
}

// Tiled takes a capture only if all of it is a number, which may have a sign and spaces. Any other is 0.
int captured_number(std::string_view capture) {
  capture = trim_spaces(capture);
  if (capture.starts_with('+') && !capture.starts_with("+-")) capture.remove_prefix(1);
  int number = 0;
  const auto [end, error] = std::from_chars(capture.data(), capture.data() + capture.size(), number);
  return error == std::errc() && end == capture.data() + capture.size() ? number : 0;
}

void add_matches(JsonValue pattern, std::span<const std::string> beside, std::vector<Placement>& placements) {
  const std::regex expression = compiled(pattern["regexp"]);
  const auto number = [&](const char* key, double fallback) { return whole_or(pattern[key], fallback); };
  const Point step{number("multiplierX", 1), number("multiplierY", 1)},
      offset{number("offsetX", 0), number("offsetY", 0)};
  const Point size{number("mapWidth", std::abs(step.x)), number("mapHeight", std::abs(step.y))};
  if (step.x == 0 || step.y == 0 || size.x <= 0 || size.y <= 0)
    pattern.fail("Tiled needs multipliers other than 0, and a mapWidth and mapHeight above 0");
  for (const std::string& file : beside) {
    std::smatch match;
    if (!std::regex_search(file, match, expression)) continue;
    Point origin;
    for (const int axis : {0, 1}) {
      origin[axis] = captured_number(match.str(axis + 1)) * step[axis] + offset[axis];
      if (std::abs(origin[axis]) <= max_imported_coordinate) continue;
      pattern.fail(fmt::format("this puts {} beyond {} pixels", file, max_imported_coordinate));
    }
    placements.push_back({file, origin, size});
  }
}

}  // namespace

std::vector<Placement> parse_placements(const std::string& text, const std::string& path,
                                        std::span<const std::string> beside) {
  const JsonDocument document(text, path, {.allows_comments = true});
  const JsonValue root = document.root();
  std::vector<Placement> placements;
  for (const JsonValue map : root["maps"].items()) {
    const auto number = [&](const char* key) { return whole_or(map[key], 0); };
    const std::string file = map["fileName"].literal();
    if (file.empty()) map.fail("'fileName' is missing");
    placements.push_back(
        {path_beside("", file), {number("x"), number("y")}, {number("width"), number("height")}});
  }
  for (const JsonValue pattern : root["patterns"].items()) add_matches(pattern, beside, placements);
  std::set<std::string> seen;
  std::erase_if(placements, [&](const Placement& placement) { return !seen.insert(placement.file).second; });
  return placements;
}

}  // namespace levelsim::tiled
