#include "sim/report/writers.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "sim/report/result/fields.h"

namespace levelsim {
namespace {

using Json = nlohmann::ordered_json;

// Writes what sim/report/result/fields.h describes.
class ResultWriter {
 public:
  template <class Value>
  void operator()(std::string_view key, const Value& value, FieldForm form = {}) {
    Json json = json_of(value, form);
    const bool is_empty = json.empty() || (json.is_string() && json.get_ref<const std::string&>().empty()) ||
                          json == false || json == 0;
    if (is_empty && form.is_absent_if_empty) return;
    (*object_)[std::string(key)] = is_empty && form.is_null_if_empty ? Json() : std::move(json);
  }
  void derived(std::string_view key, const auto& get, FieldForm form = {}) { (*this)(key, get(), form); }
  void unlisted(const auto&... /*members*/) {}
  void group(std::string_view key, const auto& body) { fill((*object_)[std::string(key)], body); }
  void after_reading(const auto& /*body*/) {}

  template <class Value>
  Json json_of(const Value& value, FieldForm form) {
    if constexpr (std::is_enum_v<Value>) {
      return name_of(value);
    } else if constexpr (std::is_arithmetic_v<Value> || std::is_convertible_v<Value, std::string>) {
      return form.is_hex ? hex_json(value) : Json(value);
    } else {
      Json json = Json::object();
      fill(json, [&] { describe(*this, const_cast<Value&>(value)); });
      return json;
    }
  }

 private:
  void fill(Json& object, const auto& body) {
    Json* outer = std::exchange(object_, &object);
    body();
    object_ = outer;
  }

  static Json hex_json(const Json& number) { return fmt::format("{:016x}", number.get<std::uint64_t>()); }

  // A whole number unless the time has a fraction of a microsecond.
  static Json json_of(Duration duration, FieldForm /*form*/) {
    if (duration % 1us == 0ns) return duration / 1us;
    return static_cast<double>(duration.count()) / 1e3;
  }
  static Json json_of(std::chrono::microseconds time, FieldForm /*form*/) { return time.count(); }
  // Moments are whole microseconds, as in the event log.
  static Json json_of(Time time, FieldForm /*form*/) { return time.time_since_epoch() / 1us; }
  static Json json_of(Bytes size, FieldForm /*form*/) { return size.count; }
  static Json json_of(const std::map<Duration, std::int64_t>& histogram, FieldForm /*form*/) {
    Json pairs = Json::array();
    for (const auto& [cost, count] : histogram) pairs.push_back({cost.count(), count});
    return pairs;
  }

  template <class Value>
  Json json_of(const std::optional<Value>& value, FieldForm form) {
    return value ? json_of(*value, form) : Json();
  }
  template <class Value>
  Json json_of(const std::vector<Value>& values, FieldForm form) {
    Json list = Json::array();
    for (const Value& value : values) list.push_back(json_of(value, form));
    return list;
  }
  template <class Value>
  Json json_of(const std::map<std::string, Value>& values, FieldForm form) {
    Json object = Json::object();
    for (const auto& [key, value] : values) object[key] = json_of(value, form);
    return object;
  }
  template <class Enum, class Value>
  Json json_of(const EnumMap<Enum, Value>& values, FieldForm form) {
    constexpr bool is_set = std::is_same_v<Value, bool>;
    Json json = is_set ? Json::array() : Json::object();
    for (const Enum key : all_of<Enum>()) {
      if (values[key] == Value{}) continue;
      if constexpr (is_set) {
        json.push_back(name_of(key));
      } else {
        json[std::string(name_of(key))] = json_of(values[key], form);
      }
    }
    return json;
  }

  Json* object_ = nullptr;
};

std::string report_text(const auto& report) {
  const Json json = ResultWriter().json_of(report, {});
  return json.dump(1, ' ', /*ensure_ascii=*/true, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string comparison_json(const Comparison& comparison) { return report_text(comparison); }

std::string json_report(const Results& results) { return report_text(results); }

}  // namespace levelsim
