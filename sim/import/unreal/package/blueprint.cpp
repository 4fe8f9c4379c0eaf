#include "sim/import/unreal/package/blueprint.h"

#include <algorithm>
#include <set>

#include "sim/base/text.h"
#include "sim/base/unit_text.h"
#include "sim/import/unreal/package/properties.h"

namespace levelsim::unreal {
namespace {

constexpr int deepest_struct = 3;
constexpr std::array opening_calls{"OpenLevel", "OpenLevelBySoftObjectPtr", "ServerTravel"};
constexpr std::array instancing_calls{"LoadLevelInstance", "LoadLevelInstanceBySoftObjectPtr"};

// A node's pins follow its properties in a layout that changes often. Their values are strings, which can be
// told without it: a length, that many printable bytes less one, and a zero.
std::vector<std::string> strings_in(Cursor cursor) {
  constexpr std::int32_t longest = 300;
  std::vector<std::string> strings;
  for (; cursor.rest().size() > 4; cursor.skip(1)) {
    Cursor ahead = cursor;
    const std::int32_t length = ahead.int32();
    if (length < 2 || length > longest || length > std::ssize(ahead.rest())) continue;
    const std::string_view bytes = ahead.take(length).rest(), text = bytes.substr(0, bytes.size() - 1);
    if (bytes.back() == 0 && std::ranges::all_of(text, [](char byte) { return byte >= ' ' && byte <= '~'; }))
      strings.emplace_back(text);
  }
  return strings;
}

// The map of a console command such as "open Arena?listen", or nothing.
std::string map_in_command(std::string_view command) {
  const std::size_t gap = command.find(' ');
  const std::string_view verb = command.substr(0, gap);
  if (gap == command.npos ||
      (!equal_ignoring_case(verb, "open") && !equal_ignoring_case(verb, "servertravel")))
    return "";
  return std::string(trim_spaces(command.substr(gap)));
}

// The defaults of a Blueprint's variables, or the rows of a data table.
std::vector<Properties> values_in(const Package& package, const PackageObject& object) {
  if (object.class_name == "DataTable") return Properties(package, &object).rows();
  if (object.name.starts_with("Default__")) return {Properties(package, &object)};
  return {};
}

void add_node(const Package& package, const PackageObject& node, MapCalls& calls) {
  const Properties properties(package, &node);
  const std::string function = properties.fields("FunctionReference").text("MemberName");
  std::vector<std::string> values = strings_in(properties.native_data());
  // Up to Unreal 4.12, pins are objects.
  std::set<const PackageObject*> seen;
  for (const PackageObject* pin : properties.objects("Pins")) {
    if (pin->outer == node.self && seen.insert(pin).second)
      values.push_back(Properties(package, pin).text("DefaultValue"));
  }
  const bool opens = std::ranges::count(opening_calls, function) != 0;
  const bool instances = std::ranges::count(instancing_calls, function) != 0;
  calls.opens = calls.opens || opens;
  calls.instances = calls.instances || instances;
  // These name sublevels, which the map lists, or text for the player or the log.
  if (function.ends_with("StreamLevel") || function == "GetStreamingLevel" || function.starts_with("Print"))
    return;
  for (std::string& value : values) {
    if (function != "ExecuteConsoleCommand") {
      (opens ? calls.opened : instances ? calls.instanced : calls.others).push_back(std::move(value));
    } else if (std::string map = map_in_command(value); !map.empty()) {
      calls.opened.push_back(std::move(map));
    }
  }
}

}  // namespace

MapCalls read_map_calls(const Package& package) {
  MapCalls calls;
  const auto is_named = [&](const char* function) { return package.has_name(function); };
  const bool may_call = std::ranges::any_of(opening_calls, is_named) ||
                        std::ranges::any_of(instancing_calls, is_named) || is_named("ExecuteConsoleCommand");
  calls.restarts = is_named("GetCurrentLevelName");
  for (const PackageObject& object : package.exports()) {
    try {
      if (may_call && object.class_name.starts_with("K2Node_")) add_node(package, object, calls);
      for (const Properties& values : values_in(package, object))
        std::ranges::move(values.nested_texts(deepest_struct), std::back_inserter(calls.others));
    } catch (const InputError&) {
      // The other objects still tell what they name.
    }
  }
  return calls;
}

}  // namespace levelsim::unreal
