#include "sim/report/result/result.h"

#include <fmt/format.h>

#include <charconv>
#include <utility>

#include "sim/base/json_reader.h"
#include "sim/base/text.h"
#include "sim/base/text_file.h"
#include "sim/base/unit_text.h"
#include "sim/report/result/fields.h"

namespace levelsim {
namespace {

// Reads what sim/report/result/fields.h describes. Unknown keys are passed over, because a later version may
// add some.
class ResultReader {
 public:
  explicit ResultReader(JsonValue root) : object_(root) {}

  template <class Value>
  void operator()(std::string_view key, Value& value, FieldForm form = {}) {
    if (const JsonValue node = form.is_required ? object_.require(key) : object_[key])
      read(node, value, form);
  }
  void derived(std::string_view /*key*/, const auto& /*get*/, FieldForm /*form*/ = {}) {}
  void unlisted(const auto&... /*members*/) {}
  void group(std::string_view key, const auto& body) { enter(object_.require(key), body); }
  void after_reading(const auto& body) {
    if constexpr (std::is_void_v<decltype(body())>) {
      body();
    } else if (const std::string_view complaint = body(); !complaint.empty()) {
      object_.fail(complaint);
    }
  }

  template <class Value>
  void read(JsonValue node, Value& value, FieldForm /*form*/) {
    if constexpr (std::is_enum_v<Value>) {
      value = named<Value>(node.text(), node);
    } else {
      enter(node, [&] { describe(*this, value); });
    }
  }

 private:
  template <class Enum>
  static Enum named(std::string_view name, JsonValue node) {
    const std::optional<Enum> value = enum_named<Enum>(name);
    if (!value) node.fail(fmt::format("unknown value '{:.80}'{}", name, suggestion(name, names_of<Enum>)));
    return *value;
  }

  void enter(JsonValue object, const auto& body) {
    if (!object.is_object()) object.fail("expected an object");
    const JsonValue outer = std::exchange(object_, object);
    body();
    object_ = outer;
  }

  static void read(JsonValue node, std::string& text, FieldForm /*form*/) { text = node.text(); }
  static void read(JsonValue node, bool& flag, FieldForm /*form*/) { flag = node.flag(); }
  static void read(JsonValue node, double& number, FieldForm form) {
    number = node.number(0, static_cast<double>(form.most));
  }
  static void read(JsonValue node, std::int64_t& count, FieldForm form) { count = node.whole(0, form.most); }
  static void read(JsonValue node, int& count, FieldForm form) {
    count = static_cast<int>(node.whole(0, std::min<std::int64_t>(form.most, INT32_MAX)));
  }
  static void read(JsonValue node, Bytes& size, FieldForm /*form*/) { size = {node.whole(0, INT64_MAX)}; }
  static void read(JsonValue node, std::chrono::microseconds& time, FieldForm form) {
    time = std::chrono::microseconds(node.whole(0, form.most));
  }
  static void read(JsonValue node, std::uint64_t& number, FieldForm form) {
    const std::string text = node.literal();
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, number, form.is_hex ? 16 : 10);
    if (error != std::errc() || end != last) node.fail("expected a whole number of 64 bits");
  }
  static void read(JsonValue node, Duration& time, FieldForm form) {
    const std::string text = node.literal();
    const bool is_negative = text.starts_with('-');
    time = parse_microseconds(text.substr(is_negative ? 1 : 0), node.where(), std::string(node.key()));
    if ((is_negative && !form.is_signed) || time.count() > form.most) node.fail("this time is out of range");
    if (is_negative) time = -time;
  }
  static void read(JsonValue node, Time& moment, FieldForm /*form*/) {
    Duration since_start{};
    read(node, since_start, {.is_signed = true, .most = INT64_MAX});
    moment = Time(since_start);
  }
  static void read(JsonValue node, std::map<Duration, std::int64_t>& histogram, FieldForm /*form*/) {
    // Few enough that a percentile of the sum over all shards cannot overflow.
    constexpr std::int64_t most_frames = 1'000'000'000'000'000;
    std::int64_t total = 0;
    for (const JsonValue pair : node.items()) {
      if (!pair.is_list() || pair.items().size() != 2) pair.fail("expected [cost, frames]");
      const JsonRange::Iterator cost = pair.items().begin();
      const std::int64_t count = (*std::next(cost)).whole(0, most_frames);
      total += count;
      if (total > most_frames) pair.fail("there are too many frames");
      histogram[Duration((*cost).whole(0, max_duration.count()))] += count;
    }
  }

  template <class Value>
  void read(JsonValue node, std::optional<Value>& value, FieldForm form) {
    read(node, value.emplace(), form);
  }
  template <class Value>
  void read(JsonValue node, std::vector<Value>& values, FieldForm form) {
    for (const JsonValue item : node.items()) read(item, values.emplace_back(), form);
  }
  template <class Value>
  void read(JsonValue node, std::map<std::string, Value>& values, FieldForm form) {
    for (const JsonValue entry : node.members())
      read(entry, values[std::string(entry.key())] = Value(), form);
  }
  template <class Enum, class Value>
  void read(JsonValue node, EnumMap<Enum, Value>& values, FieldForm form) {
    if constexpr (std::is_same_v<Value, bool>) {
      for (const JsonValue item : node.items()) values[named<Enum>(item.text(), item)] = true;
    } else {
      for (const JsonValue entry : node.members()) read(entry, values[named<Enum>(entry.key(), entry)], form);
    }
  }

  JsonValue object_;
};

}  // namespace

Results read_results(const std::string& path) { return parse_results(read_text_file(path), path); }

Results parse_results(std::string_view text, const std::string& name) {
  if (text.find_first_not_of(" \t\n") == std::string_view::npos)
    throw InputError({name}, "the file is empty");
  const JsonDocument document(text, name);
  const JsonValue root = document.root(), format = root["format"];
  if (!root["scenarios"] || !format)
    throw InputError(root.where(), "these are not results, such as `levelsim run --json` writes");
  if (format.whole(1) > results_format)
    format.fail(
        fmt::format("{} is newer than this levelsim, which reads format {}", format.whole(), results_format));
  Results results;
  ResultReader(root).read(root, results, {});
  return results;
}

}  // namespace levelsim
