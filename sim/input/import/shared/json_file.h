#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "sim/model/input_error.h"

namespace levelsim {

// Comments are allowed. Throws InputError, which names `path`.
nlohmann::json parse_project_json(const std::string& text, const std::string& path);

// Members of the objects of one file. An absent member and a null one are the same. Throws InputError.
class JsonMembers {
 public:
  explicit JsonMembers(std::string path) : where_{std::move(path)} {}

  static const nlohmann::json* find(const nlohmann::json& object, const char* key);

  const nlohmann::json::array_t& list(const nlohmann::json& object, const char* key) const;
  // A number too, since ids are numbers in old files.
  std::string text(const nlohmann::json& object, const char* key) const;
  // From `low` to `max_imported_coordinate`.
  double number(const nlohmann::json& object, const char* key, double low,
                std::optional<double> fallback = {}) const;

  [[noreturn]] void fail(std::string_view key, std::string_view problem) const;

 private:
  Location where_;
};

}  // namespace levelsim
