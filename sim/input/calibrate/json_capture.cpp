#include "sim/input/calibrate/json_capture.h"

#include <fmt/core.h>

#include "sim/input/text_file.h"

namespace levelsim::calibrate {
namespace {

// Just past the bracket that closes the one at `start`, or the end of the text.
std::size_t end_of_json_value(std::string_view text, std::size_t start, const std::string& path) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = start; at < text.size(); ++at) {
    const char letter = text[at];
    if (quoted && letter == '\\') ++at;
    if (letter == '"') quoted = !quoted;
    if (quoted) continue;
    if ((letter == '{' || letter == '[') && ++depth > max_json_depth)
      throw InputError({path, line_at(text, at)},
                       fmt::format("this nests more than {} deep", max_json_depth));
    if ((letter == '}' || letter == ']') && --depth == 0) return at + 1;
  }
  return text.size();
}

}  // namespace

void fail_json(std::string_view text, std::size_t offset, const std::string& path, const std::string& what) {
  const std::size_t detail = what.find(" - ");
  const std::string cause =
      detail == std::string::npos ? what.substr(what.find("] ") + 2) : what.substr(detail + 3);
  throw InputError({path, line_at(text, offset)}, "this is not valid JSON: " + cause.substr(0, 120));
}

nlohmann::json parse_json_at(std::string_view text, std::size_t start, const std::string& path) {
  constexpr std::size_t max_size = 64'000'000;
  const std::string_view value = text.substr(start, end_of_json_value(text, start, path) - start);
  if (value.size() > max_size) throw InputError({path}, "the capture is larger than 64 MB");
  try {
    return nlohmann::json::parse(value);
  } catch (const nlohmann::json::parse_error& error) {
    fail_json(text, start + error.byte - 1, path, error.what());
  } catch (const nlohmann::json::exception& error) {
    fail_json(text, start, path, error.what());
  }
}

const nlohmann::json& member(const nlohmann::json& object, const char* key) {
  static const nlohmann::json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

double number_in(const nlohmann::json& value, double low, double high, const std::string& path,
                 std::string_view key) {
  if (value.is_number() && value.get<double>() >= low && value.get<double>() <= high)
    return value.get<double>();
  throw InputError({path}, fmt::format("{}: expected a number from {} to {}", key, low, high));
}

}  // namespace levelsim::calibrate
