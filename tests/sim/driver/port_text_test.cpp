// The port's description in levelsim/port.h is also needed as plain text, in C, Lua, GDScript and the manual.
// These tests write that text, and compare it with what stands between each file's GENERATED marks.

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "levelsim/c/fields.h"
#include "sim/driver/lua/port_tables.h"

namespace levelsim {
namespace {

using Words = std::vector<std::string>;

struct FieldText {
  std::string c_name, lua_name, lua_type;
  std::string c_constants;  // the prefix of its constants in C, if it is an enumeration
  port::Rule rule;
  std::ptrdiff_t c_offset;
};

struct KindText {
  port::Kind about;
  std::vector<FieldText> fields;
};

struct EnumText {
  std::string c_prefix, lua_alias;
  Words names;
};

template <class Enum>
EnumText enum_text(Enum /*tag*/, const char* c_prefix, const char* lua_alias) {
  return {c_prefix, lua_alias, Words(names_of<Enum>.begin(), names_of<Enum>.end())};
}
EnumText text_of(Arrival tag) { return enum_text(tag, "ARRIVAL", "Arrival"); }
EnumText text_of(Departure tag) { return enum_text(tag, "DEPARTURE", "Departure"); }
EnumText text_of(FileStatus tag) { return enum_text(tag, "FILE", "FileStatus"); }
EnumText text_of(FileVerb tag) { return enum_text(tag, "VERB", "FileVerb"); }
EnumText text_of(Holder::Kind tag) { return enum_text(tag, "HOLDER", "HolderKind"); }
EnumText text_of(LevelSignal tag) { return enum_text(tag, "SIGNAL", "LevelSignal"); }
EnumText text_of(Outcome tag) { return enum_text(tag, "OUTCOME", "DriverOutcome"); }
EnumText text_of(Parting tag) { return enum_text(tag, "PARTING", "DriverParting"); }
EnumText text_of(Phase tag) { return enum_text(tag, "PHASE", "DriverPhase"); }
EnumText text_of(Step tag) { return enum_text(tag, "STEP", "Step"); }
EnumText text_of(WaitEnd tag) { return enum_text(tag, "WAIT", "WaitEnd"); }
EnumText text_of(Want tag) { return enum_text(tag, "WANT", "DriverWant"); }

template <class Field>
std::string lua_type_of() {
  using c::Is;
  if (Is<Field, SceneId> || Is<Field, LevelId> || Is<Field, VolumeId> || Is<Field, ObjectId>) return "string";
  if (Is<Field, std::string_view>) return "string";
  if (Is<Field, bool>) return "boolean";
  if (Is<Field, Point>) return "levelsim.Vector";
  if (Is<Field, Counts>) return "levelsim.Counts";
  if (Is<Field, Holder>) return "integer|string";
  if (Is<Field, Duration> || Is<Field, std::optional<Duration>>) return "number";
  if (Is<Field, std::span<const StateEntry>>) return "{scene: string, key: string, value: string}[]";
  return "integer";
}

class PortText : public testing::Test {
 protected:
  // Adds the enumerations that it meets to `enums`.
  template <class Variant>
  std::vector<KindText> describe() {
    std::vector<KindText> kinds;
    for (const port::Kind& about : c::kinds_of<Variant>) {
      Variant value;
      c::choose(value, std::ssize(kinds));
      std::vector<FieldText>& fields = kinds.emplace_back(KindText{about}).fields;
      const c::CStruct<Variant> flat{};
      c::each_c_field(value, flat,
                      [&](const char* name, auto& field, const auto& member, const port::Rule& rule = {}) {
                        fields.push_back(this->describe_field(name, field, rule));
                        fields.back().c_offset = offset_in(flat, member);
                      });
    }
    return kinds;
  }

  template <class Field>
  FieldText describe_field(const char* name, const Field& field, const port::Rule& rule) {
    FieldText text{name, foreign::lua_field_name(name), lua_type_of<Field>(), "", rule};
    if constexpr (std::is_enum_v<Field>) {
      const EnumText of_enum = text_of(field);
      text.lua_type = "levelsim." + of_enum.lua_alias;
      text.c_constants = "LEVELSIM_" + of_enum.c_prefix + "_";
      enums[of_enum.lua_alias] = of_enum.names;
    }
    return text;
  }

  static std::ptrdiff_t offset_in(const auto& flat, const auto& member) {
    return reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&flat);
  }
  // A list of entries names the whole struct as its member.
  static std::ptrdiff_t offset_in(const levelsim_command& flat, const levelsim_command& /*whole*/) {
    return offset_in(flat, flat.entries);
  }

  std::map<std::string, Words> enums;  // by Lua alias
  const std::vector<KindText> inputs = describe<Input>(), commands = describe<Command>();
};

void expect_generated(const std::string& file, const std::string& text) {
  const std::string path = LEVELSIM_ROOT "/" + file;
  std::ostringstream content;
  content << std::ifstream(path).rdbuf();
  std::string whole = content.str();
  const std::size_t first_mark = whole.find("BEGIN GENERATED"), last_mark = whole.find("END GENERATED");
  ASSERT_TRUE(first_mark < last_mark && last_mark != std::string::npos) << file << " has lost its marks";
  const std::size_t start = whole.find('\n', first_mark) + 1, size = whole.rfind('\n', last_mark) + 1 - start;
  if (std::getenv("LEVELSIM_REGENERATE") != nullptr) {
    ASSERT_TRUE(std::ofstream(path) << whole.replace(start, size, text)) << "cannot write " << path;
    return;
  }
  EXPECT_EQ(whole.substr(start, size), text)
      << file << " does not match levelsim/port.h. To rewrite it, run: "
      << "LEVELSIM_REGENERATE=1 test_driver --gtest_filter='PortText.*'";
}

// Breaks text at its spaces into lines that fit the project's width. Each starts with `indent`.
std::string wrapped(const std::string& text, const std::string& indent) {
  constexpr std::size_t width = 106;
  std::string lines, line;
  std::istringstream words(text);
  for (std::string word; words >> word; line += (line.empty() ? "" : " ") + word) {
    if (indent.size() + line.size() + word.size() >= width) lines += indent + std::exchange(line, "") + "\n";
  }
  return lines + indent + line + "\n";
}

std::string upper_case(std::string_view name) {
  std::string upper(name);
  for (char& letter : upper) letter = static_cast<char>(std::toupper(letter));
  return upper;
}

Words words_for(const auto& items, const auto& word_for) {
  Words words;
  for (const auto& item : items) words.push_back(word_for(item));
  return words;
}

// The members of the kinds' C struct, in the struct's order.
Words c_members(const std::vector<KindText>& kinds) {
  std::map<std::ptrdiff_t, std::string> names{{0, "kind"}};
  for (const KindText& kind : kinds) {
    for (const FieldText& field : kind.fields) {
      const std::string member(field.rule.c_member.empty() ? field.c_name : field.rule.c_member);
      EXPECT_EQ(names.emplace(field.c_offset, member).first->second, member)
          << kind.about.name << " names one member of the C struct and uses another";
    }
  }
  return words_for(names, [](const auto& entry) { return entry.second; });
}

std::string c_enum(const std::vector<KindText>& kinds, const char* prefix) {
  std::string text = "enum {\n";
  for (std::size_t number = 1; const KindText& kind : kinds) {
    const Words fields = words_for(kind.fields, [](const FieldText& field) {
      if (field.c_name == "entries") return std::string("entries, entry_count");
      if (field.c_name == "how") return "how (" + field.c_constants + ")";
      if (!field.rule.c_member.empty())
        return fmt::format("{} (holds {})", field.rule.c_member, field.c_name);
      return field.rule.may_be_none ? "[" + field.c_name + "]" : field.c_name;
    });
    std::string comment = wrapped(std::string(kind.about.meaning), "   * ");
    if (!fields.empty()) comment += wrapped(fmt::format("Fields: {}.", fmt::join(fields, ", ")), "   * ");
    comment.pop_back();
    text += fmt::format("  /{} */\n  LEVELSIM_{}_{} = {},\n", comment.substr(3), prefix,
                        upper_case(kind.about.name), number++);
  }
  return text.erase(text.size() - 2) + "\n};\n";
}

TEST_F(PortText, TheCHeaderHasEveryKind) {
  expect_generated("core/include/levelsim/c/port.h", c_enum(inputs, "IN") + "\n" + c_enum(commands, "CMD"));
}

std::string lua_alias(const std::string& name, const Words& values) {
  std::string line = fmt::format("---@alias levelsim.{} \"{}\"\n", name, fmt::join(values, "\"|\""));
  if (line.size() <= 110) return line;
  return fmt::format("---@alias levelsim.{}\n---|\"{}\"\n", name, fmt::join(values, "\"\n---|\""));
}

std::string lua_class(const std::vector<KindText>& kinds, const std::string& name) {
  std::map<std::string, std::set<std::string>> types;
  for (const KindText& kind : kinds) {
    for (const FieldText& field : kind.fields) types[field.lua_name].insert(field.lua_type);
  }
  std::string text = fmt::format(
      "\n---docs/reference/drivers.md says which kind has which fields.\n---@class levelsim.{0}\n"
      "---@field kind levelsim.{0}Kind\n",
      name);
  for (const auto& [field, type] : types)
    text += fmt::format("---@field {}? {}\n", field, fmt::join(type, "|"));
  return text + "\n" + lua_alias(name + "Kind", words_for(kinds, [](const KindText& kind) {
                                   return std::string(kind.about.name);
                                 }));
}

TEST_F(PortText, TheLuaAnnotationsHaveEveryKindAndField) {
  std::string text;
  for (const auto& [alias, names] : enums) text += lua_alias(alias, names);
  expect_generated("sim/driver/lua/levelsim_driver.lua",
                   text + lua_class(inputs, "Input") + lua_class(commands, "Command"));
}

std::string manual_table(const std::vector<KindText>& kinds, const std::string& noun) {
  constexpr std::array scopes{"Any", "Streaming", "Transitions", "Saves"};
  std::string text = "\n| " + noun + " | Fields | Scope | Meaning |\n|---|---|---|---|\n";
  for (const KindText& kind : kinds) {
    const Words fields = words_for(kind.fields, [](const FieldText& field) {
      return field.rule.is_optional ? "[`" + field.lua_name + "`]" : "`" + field.lua_name + "`";
    });
    text += fmt::format("| `{}` | {} | {} | {} |\n", kind.about.name, fmt::join(fields, ", "),
                        scopes.at(static_cast<std::size_t>(kind.about.part)), kind.about.meaning);
  }
  return text;
}

TEST_F(PortText, TheManualHasARowForEveryKind) {
  expect_generated("docs/reference/drivers.md",
                   manual_table(inputs, "Input") + manual_table(commands, "Command") + "\n");
}

std::string gdscript_enum(const char* name, const Words& names, int first) {
  Words constants = words_for(names, upper_case);
  constants.front() += fmt::format(" = {}", first);
  return fmt::format("enum {} {{\n{}}}\n", name,
                     wrapped(fmt::format("{}", fmt::join(constants, ", ")), "\t"));
}

std::string gdscript_list(const char* name, const Words& words) {
  return fmt::format("const {} = [\n{}]\n", name,
                     wrapped(fmt::format("\"{}\"", fmt::join(words, "\", \"")), "\t"));
}

TEST_F(PortText, TheGodotScriptHasEveryKindAndField) {
  const auto name = [](const KindText& kind) { return std::string(kind.about.name); };
  expect_generated(
      "core/adapters/godot3/addons/levelsim/core.gd",
      gdscript_enum("In", words_for(inputs, name), 1) + gdscript_enum("Cmd", words_for(commands, name), 1) +
          gdscript_enum("Step", enums["Step"], 0) + "\n# The other enumerations, by their names in a log.\n" +
          gdscript_list("PHASES", enums["DriverPhase"]) + gdscript_list("WANTS", enums["DriverWant"]) +
          gdscript_list("ARRIVALS", enums["Arrival"]) + gdscript_list("HOLDERS", enums["HolderKind"]) +
          gdscript_list("WAIT_ENDS", enums["WaitEnd"]) + gdscript_list("OUTCOMES", enums["DriverOutcome"]) +
          gdscript_list("LEVEL_SIGNALS", enums["LevelSignal"]) +
          "\n# The members of the C structs, in the order that native/bridge.cpp has them.\n" +
          gdscript_list("_INPUT_FIELDS", c_members(inputs)) +
          gdscript_list("_COMMAND_FIELDS", c_members(commands)));
}

std::string bridge_function(const char* type, const std::vector<KindText>& kinds) {
  const Words members = words_for(c_members(kinds), [](const std::string& name) {
    return name == "entries" ? "std::pair(c.entries, c.entry_count)" : "c." + name;
  });
  return fmt::format("void with_members({}& c, const auto& use) {{\n  use(\n{}}}\n", type,
                     wrapped(fmt::format("{});", fmt::join(members, ", ")), "      "));
}

TEST_F(PortText, TheGodotBridgeHasEveryField) {
  expect_generated(
      "core/adapters/godot3/native/bridge.cpp",
      bridge_function("levelsim_input", inputs) + bridge_function("const levelsim_command", commands));
}

}  // namespace
}  // namespace levelsim
