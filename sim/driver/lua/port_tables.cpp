#include "sim/driver/lua/port_tables.h"

#include "levelsim/c/fields.h"

namespace levelsim::foreign {
namespace {

using script::Value;

// Sets one field of a table, in the form that the field's type has in Lua.
class LuaFieldWriter {
 public:
  LuaFieldWriter(TableWriter& table, const World& world) : table_(table), world_(world) {}

  template <class Field>
  void operator()(const char* name, const Field& field, const port::Rule& /*rule*/) {
    set(name, field);
  }

 private:
  void set(const char* name, SceneId id) { set_name(name, world_.scenes, id); }
  void set(const char* name, LevelId id) { set_name(name, world_.levels, id); }
  void set(const char* name, VolumeId id) { set_name(name, world_.volumes, id); }
  void set(const char* name, ObjectId id) { set_name(name, world_.objects, id); }
  void set(const char* name, Time time) { set(name, time.time_since_epoch()); }
  void set(const char* name, GameTime time) { set(name, time.time_since_epoch()); }
  void set(const char* name, Duration duration) { table_.set(lua_field_name(name).c_str(), duration); }
  void set(const char* name, const std::optional<Bytes>& bytes) { table_.set(name, bytes); }
  void set(const char* name, bool flag) { table_.set(name, flag); }
  void set(const char* name, std::string_view text) { table_.set(name, text); }
  void set(const char* name, const Point& point) { table_.set(name, point); }
  void set(const char* name, const Counts& counts) { table_.set(name, counts); }
  template <class Other>
  void set(const char* name, const Other& field) {
    if constexpr (std::is_enum_v<Other>) {
      table_.set(name, name_of(field));
    } else {
      table_.set(name, c::encode(field));
    }
  }

  void set_name(const char* name, const auto& things, auto id) {
    if (id) table_.set(name, std::string_view(things[id].name));
  }

  TableWriter& table_;
  const World& world_;
};

// Reads the fields of a command, or of one of its entries, from a table by their names.
class LuaFieldReader {
 public:
  LuaFieldReader(const Value& table, const WorldNames& world_names, std::vector<StateEntry>& entries)
      : table_(table), world_names_(world_names), entries_(entries) {}

  template <class Field>
  void operator()(const char* name, Field& field, const port::Rule& rule) {
    const Value value = table_[names_.emplace_back(lua_field_name(name))];
    if (value.is_given()) return read(value, field);
    if (!rule.is_optional) value.fail("is missing");
    if constexpr (std::is_scalar_v<Field>) {
      if (rule.fallback) c::decode(*rule.fallback, field);
    }
  }

  void refuse_other_keys() const {
    table_.with_keys(std::vector<std::string_view>(names_.begin(), names_.end()), "field");
  }

 private:
  void read(const Value& value, SceneId& id) const { id = value.id_in(world_names_.scenes); }
  void read(const Value& value, LevelId& id) const { id = value.id_in(world_names_.levels); }
  void read(const Value& value, VolumeId& id) const { id = value.id_in(world_names_.volumes); }
  void read(const Value& value, ObjectId& id) const { id = value.id_in(world_names_.objects); }
  void read(const Value& value, Holder& holder) const {
    holder = read_holder(holder.kind, value, world_names_);
  }
  template <class Tag>
  void read(const Value& value, Id<Tag>& id) const {
    c::decode(value.integer(0, UINT32_MAX), id);
  }
  template <class Enum>
  requires std::is_enum_v<Enum>
  void read(const Value& value, Enum& field) const { field = value.named<Enum>(names_.back()); }
  static void read(const Value& value, bool& flag) { flag = value.boolean(); }
  static void read(const Value& value, std::int64_t& number) { number = value.integer(); }
  static void read(const Value& value, Tags& tags) { c::decode(value.integer(), tags); }
  static void read(const Value& value, std::optional<Duration>& limit) { limit = read_microseconds(value); }
  static void read(const Value& value, Bytes& bytes) { bytes.count = value.integer(); }
  static void read(const Value& value, Duration& cost) { cost = read_cost(value); }
  static void read(const Value& value, std::string_view& text) { text = value.text(); }
  static void read(const Value& value, Point& point) { point = script::read_point(value); }
  static void read(const Value& value, Counts& counts) {
    value.with_keys({"objects", "scripts", "colliders", "bodies"}, "count");
    const auto count = [&](std::string_view key) {
      return value[key].is_given() ? value[key].integer(0) : 0;
    };
    counts = {count("objects"), count("scripts"), count("colliders"), count("bodies")};
  }
  void read(const Value& value, std::span<const StateEntry>& entries) const {
    value.each_item([this](const Value& item) {
      c::each_field(entries_.emplace_back(), LuaFieldReader(item, world_names_, entries_));
    });
    entries = entries_;
  }

  const Value& table_;
  const WorldNames& world_names_;
  std::vector<StateEntry>& entries_;
  std::vector<std::string> names_{"kind"};  // of the fields read so far
};

constexpr auto command_names = [] {
  std::array<std::string_view, std::variant_size_v<Command>> names;
  std::ranges::transform(c::kinds_of<Command>, names.begin(), &port::Kind::name);
  return names;
}();

}  // namespace

std::string lua_field_name(std::string_view c_name) {
  std::string name(c_name);
  if (name.ends_with("_ns")) name[name.size() - 2] = 'u';
  return name;
}

void push_tick(lua_State* lua, const Tick& tick, const World& world) {
  TableWriter table(lua, 6);
  c::each_field(tick, LuaFieldWriter(table, world));
}

void push_input(lua_State* lua, const Input& input, const World& world) {
  TableWriter table(lua, 4);
  table.set("kind", c::kind_of(input).name);
  c::each_field(input, LuaFieldWriter(table, world));
}

Command read_command(const Value& table, const WorldNames& world_names, std::vector<StateEntry>& entries) {
  if (table.type() != LUA_TTABLE) table.fail_expecting(R"(a table, as { kind = "read", scene = "cave" })");
  Command command;
  c::choose(command, c::encode(table["kind"].one_of(command_names, "kind of command")));
  LuaFieldReader reader(table, world_names, entries);
  c::each_field(command, reader);
  reader.refuse_other_keys();
  return command;
}

Holder read_holder(Holder::Kind kind, const Value& value, const WorldNames& world_names) {
  if (kind == Holder::Kind::level) return {kind, value.id_in(world_names.levels).index()};
  return {kind, static_cast<std::uint32_t>(value.integer(0, UINT32_MAX))};
}

Duration read_cost(const Value& value) {
  constexpr double hour = 3.6e9;
  return scaled(1us, value.number(0, hour));
}

Duration read_microseconds(const Value& value) {
  constexpr double century = 3.2e15;
  const double whole = std::floor(value.number(0, century));
  return static_cast<std::int64_t>(whole) * 1us;
}

}  // namespace levelsim::foreign
