#pragma once

// What the readers of JSON captures share. Each throws InputError.

#include <nlohmann/json.hpp>

#include "sim/model/input_error.h"

namespace levelsim::calibrate {

inline constexpr int max_json_depth = 64;

// The value that starts at `start`. Text may follow it.
nlohmann::json parse_json_at(std::string_view text, std::size_t start, const std::string& path);
[[noreturn]] void fail_json(std::string_view text, std::size_t offset, const std::string& path,
                            const std::string& what);

// Null if there is none, or `object` is no object.
const nlohmann::json& member(const nlohmann::json& object, const char* key);
double number_in(const nlohmann::json& value, double low, double high, const std::string& path,
                 std::string_view key);

}  // namespace levelsim::calibrate
