#include "sim/driver/lua/port_tables.h"

#include "levelsim/c/convert.h"
#include "sim/driver/command_text.h"
#include "sim/driver/lua/tables.h"

namespace levelsim::foreign {
namespace {

using script::Value;

constexpr auto step_names = spelt("disable", "activate", "tear_down");
constexpr auto input_names =
    spelt("player_arriving", "player_moved", "viewpoint_moved", "player_left", "read_ended", "work_done",
          "scene_unloaded", "volume_switched", "script_needs", "participant_joined", "participant_left",
          "ticket_taken", "reported", "transition_requested", "restart_requested", "save_requested",
          "restore_requested", "state_changed", "object_moved", "file_ended", "connected", "disconnected",
          "message");
static_assert(input_names.size() == std::variant_size_v<Input>);

// A member's name says what it is, whichever input has it.
template <class What>
void set_members(TableWriter& table, const What& what, const World& world) {
  const auto number = [&](const char* key, auto id) { table.set(key, std::int64_t{id.index()}); };
  const auto name = [&](const char* key, const auto& things, auto id) {
    if (id) table.set(key, std::string_view(things[id].name));
  };
  if constexpr (requires { what.player; }) number("player", what.player);
  if constexpr (requires { what.request; }) number("request", what.request);
  if constexpr (requires { what.who; }) number("who", what.who);
  if constexpr (requires { what.ticket; }) number("who", what.ticket.who), number("epoch", what.ticket.epoch);
  if constexpr (requires { what.peer; }) number("peer", what.peer);
  if constexpr (requires { what.from; }) number("peer", what.from);
  if constexpr (requires { what.seat; }) number("who", what.seat);
  if constexpr (requires { what.space; }) number("space", what.space);
  if constexpr (requires { what.place; })
    number("space", what.place.space), table.set("at", what.place.point);
  if constexpr (requires { what.scene; }) name("scene", world.scenes, what.scene);
  if constexpr (requires { what.level; }) name("level", world.levels, what.level);
  if constexpr (requires { what.volume; }) name("volume", world.volumes, what.volume);
  if constexpr (requires { what.object; }) name("object", world.objects, what.object);
  if constexpr (requires { what.how; }) table.set("how", name_of(what.how));
  if constexpr (requires { what.why; }) table.set("how", name_of(what.why));
  if constexpr (requires { what.want; }) table.set("want", name_of(what.want));
  if constexpr (requires { what.status; }) table.set("status", name_of(what.status));
  if constexpr (requires { what.step; }) table.set("step", step_names[static_cast<std::size_t>(what.step)]);
  if constexpr (requires { what.offset; }) table.set("at", what.offset);
  if constexpr (requires { what.counts; }) table.set("counts", what.counts);
  if constexpr (requires { what.ok; }) table.set("ok", what.ok);
  if constexpr (requires { what.enabled; }) table.set("enabled", what.enabled);
  if constexpr (requires { what.blocking; }) table.set("blocking", what.blocking);
  if constexpr (requires { what.script; }) table.set("script", std::int64_t{what.script});
  if constexpr (requires { what.back; }) table.set("back", std::int64_t{what.back});
  if constexpr (requires { what.tags; }) table.set("tags", static_cast<std::int64_t>(what.tags.bits));
  if constexpr (requires { what.slot; }) table.set("slot", what.slot);
  if constexpr (requires { what.data; }) table.set("data", what.data);
  if constexpr (requires { what.entry; }) {
    name("scene", world.scenes, what.entry.scene);
    table.set("key", what.entry.key).set("value", what.entry.value);
  }
  if constexpr (requires { what.leg; }) {
    table.set("from", what.leg.from).set("to", what.leg.to);
    table.set("start_us", what.leg.start.time_since_epoch()).set("end_us", what.leg.end.time_since_epoch());
  }
}

// The fields of each kind of command, in the order of the kinds. Those after "|" may be left out.
Value::Names fields_of(std::size_t kind) {
  static const std::array<std::vector<std::string_view>, std::variant_size_v<Command>> fields{{
      {"scene", "holder_kind", "want", "|", "holder"},
      {"scene", "|", "hold"},
      {"scene"},
      {"scene"},
      {"scene"},
      {"scene", "step", "counts", "|", "limit_us", "batch", "pool"},
      {"scene", "|", "sliced"},
      {},
      {"per_frame"},
      {"phase", "epoch", "|", "tags"},
      {"who", "epoch"},
      {"who", "epoch", "how"},
      {"who"},
      {"request", "outcome", "|", "reason"},
      {"level", "at"},
      {"level", "signal"},
      {"level", "at"},
      {"hud", "|", "switched"},
      {"scene"},
      {"player", "space", "at"},
      {"player"},
      {"player"},
      {"scene", "key", "value"},
      {"request", "entries"},
      {"object", "|", "scene"},
      {"object", "|", "scene"},
      {"object"},
      {"object", "scene"},
      {"verb", "path", "|", "target", "data"},
      {"peer", "data", "|", "ordered"},
      {"peer", "|", "reason"},
  }};
  return fields[kind];
}

levelsim_text read_text(const Value& value) { return {value.text().data(), value.text().size()}; }

levelsim_counts read_counts(const Value& value) {
  value.with_keys({"objects", "scripts", "colliders", "bodies"}, "count");
  const auto count = [&](std::string_view key) { return value[key].is_given() ? value[key].integer(0) : 0; };
  return {count("objects"), count("scripts"), count("colliders"), count("bodies")};
}

template <class Member, std::size_t size>
auto member_named(std::string_view key, const std::pair<std::string_view, Member> (&members)[size]) {
  const auto found = std::ranges::find(members, key, &std::pair<std::string_view, Member>::first);
  return found == std::end(members) ? nullptr : found->second;
}

// Those whose reading needs nothing but their type.
bool read_plain_field(std::string_view key, const Value& value, levelsim_command& flat) {
  using Flat = levelsim_command;
  using Word = std::pair<std::string_view, std::uint32_t Flat::*>;
  static constexpr Word ids[] = {
      {"player", &Flat::player},   {"space", &Flat::space}, {"who", &Flat::who},      {"epoch", &Flat::epoch},
      {"request", &Flat::request}, {"peer", &Flat::peer},   {"holder", &Flat::holder}};
  static constexpr Word flags[] = {{"hold", &Flat::hold},
                                   {"sliced", &Flat::sliced},
                                   {"switched", &Flat::switched},
                                   {"ordered", &Flat::ordered}};
  static constexpr std::pair<std::string_view, levelsim_text Flat::*> texts[] = {
      {"reason", &Flat::reason}, {"hud", &Flat::hud},       {"key", &Flat::key},  {"value", &Flat::value},
      {"path", &Flat::path},     {"target", &Flat::target}, {"data", &Flat::data}};
  if (const auto id = member_named(key, ids)) {
    flat.*id = static_cast<std::uint32_t>(value.integer(0, UINT32_MAX));
  } else if (const auto flag = member_named(key, flags)) {
    flat.*flag = value.boolean() ? 1 : 0;
  } else if (const auto text = member_named(key, texts)) {
    flat.*text = read_text(value);
  } else {
    return false;
  }
  return true;
}

void read_field(std::string_view key, const Value& value, const script::WorldNames& find,
                levelsim_command& flat) {
  const auto choose = [&](std::string_view of, std::uint32_t& member, Value::Names names) {
    if (key == of) member = static_cast<std::uint32_t>(value.one_of(names, key));
  };
  if (key == "holder" && flat.holder_kind == LEVELSIM_HOLDER_LEVEL) {
    flat.holder = find.level(value).index();
    return;
  }
  if (read_plain_field(key, value, flat)) return;
  if (key == "scene") flat.scene = find.scene(value).index();
  if (key == "level") flat.level = find.level(value).index();
  if (key == "object") flat.object = find.object(value).index();
  if (key == "tags") flat.tags = static_cast<std::uint64_t>(value.integer());
  if (key == "batch") flat.batch = value.integer();
  if (key == "per_frame") flat.per_frame = value.integer();
  if (key == "limit_us") flat.limit_ns = read_microseconds(value).count();
  if (key == "counts") flat.counts = read_counts(value);
  if (key == "at") {
    const Point at = script::read_point(value);
    flat.at = {at.x, at.y, at.z};
  }
  choose("holder_kind", flat.holder_kind, names_of<Holder::Kind>);
  choose("want", flat.want, names_of<Want>);
  choose("step", flat.step, step_names);
  choose("step", flat.pool, step_names);
  choose("pool", flat.pool, step_names);
  choose("phase", flat.phase, names_of<Phase>);
  choose("how", flat.how, names_of<WaitEnd>);
  choose("outcome", flat.outcome, names_of<Outcome>);
  choose("signal", flat.signal, names_of<LevelSignal>);
  choose("verb", flat.verb, names_of<FileVerb>);
}

}  // namespace

void push_input(lua_State* lua, const Input& input, const World& world) {
  TableWriter table(lua, 4);
  table.set("kind", input_names[input.index()]);
  std::visit([&](const auto& what) { set_members(table, what, world); }, input);
}

levelsim_command read_command(const Value& table, const script::WorldNames& find,
                              std::vector<levelsim_state_entry>& entries) {
  if (table.type() != LUA_TTABLE) table.fail_expecting(R"(a table, as { kind = "read", scene = "cave" })");
  const std::size_t kind = table["kind"].one_of(command_names(), "kind of command");
  std::vector<std::string_view> keys{"kind"};
  levelsim_command flat{.kind = static_cast<std::uint32_t>(kind + 1),
                        .scene = LEVELSIM_NONE,
                        .limit_ns = LEVELSIM_UNSET,
                        .batch = 1};
  for (bool required = true; const std::string_view key : fields_of(kind)) {
    required = required && key != "|";
    if (key == "|") continue;
    keys.push_back(key);
    const Value value = table[key];
    if (!value.is_given() && required) value.fail("is missing");
    if (value.is_given()) read_field(key, value, find, flat);
  }
  table.with_keys(keys, "field");
  table["entries"].each_item([&](const Value& entry) {
    entries.push_back(
        {read_text(entry["key"]), read_text(entry["value"]), find.scene(entry["scene"]).index()});
  });
  flat.entries = entries.data();
  flat.entry_count = static_cast<std::uint32_t>(entries.size());
  return flat;
}

Duration read_microseconds(const Value& value) {
  constexpr double century = 3.2e15;
  const double whole = std::floor(value.number(0, century));
  return static_cast<std::int64_t>(whole) * 1us;
}

}  // namespace levelsim::foreign
