#include "sim/input/import/shared/json_file.h"

#include <fmt/core.h>

#include "sim/input/brackets.h"
#include "sim/input/import/shared/extent.h"
#include "sim/input/text_file.h"

namespace levelsim {

nlohmann::json parse_project_json(const std::string& text, const std::string& path) {
  if (text.find_first_not_of(" \t\n") == std::string::npos) throw InputError({path}, "the file is empty");
  if (const int line = count_brackets(text).line_of_excess; line != 0)
    throw InputError({path, line}, fmt::format("values are nested more than {} deep", max_unclosed_brackets));
  const auto invalid = [&](int line, std::string_view what) {
    // The library's own prefix repeats the line.
    const std::size_t start = what.find(what.find(": ") != std::string_view::npos ? ": " : "] ") + 2;
    return InputError({path, line}, fmt::format("this is not valid JSON: {:.160}", what.substr(start)));
  };
  try {
    return nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const nlohmann::json::parse_error& error) {
    throw invalid(line_at(text, error.byte - 1), error.what());
  } catch (const nlohmann::json::exception& error) {
    throw invalid(0, error.what());
  }
}

const nlohmann::json* JsonMembers::find(const nlohmann::json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

const nlohmann::json::array_t& JsonMembers::list(const nlohmann::json& object, const char* key) const {
  static const nlohmann::json::array_t none;
  const nlohmann::json* value = find(object, key);
  if (value != nullptr && !value->is_array()) fail(key, "is not a list");
  return value != nullptr ? value->get_ref<const nlohmann::json::array_t&>() : none;
}

std::string JsonMembers::text(const nlohmann::json& object, const char* key) const {
  const nlohmann::json* value = find(object, key);
  if (value == nullptr) return "";
  if (value->is_structured()) fail(key, "is not text");
  return value->is_string() ? value->get<std::string>() : value->dump();
}

double JsonMembers::number(const nlohmann::json& object, const char* key, double low,
                           std::optional<double> fallback) const {
  const nlohmann::json* value = find(object, key);
  if (value == nullptr && fallback) return *fallback;
  if (value == nullptr) fail(key, "is missing");
  if (!value->is_number() || value->get<double>() < low || value->get<double>() > max_imported_coordinate) {
    fail(key, fmt::format("is not a number from {} to {}", low, max_imported_coordinate));
  }
  return value->get<double>();
}

void JsonMembers::fail(std::string_view key, std::string_view problem) const {
  throw InputError(where_, fmt::format("'{}' {}", key, problem));
}

}  // namespace levelsim
