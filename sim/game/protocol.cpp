#include "sim/game/protocol.h"

#include <nlohmann/json.hpp>

#include "sim/base/json_reader.h"

namespace levelsim::game {
namespace {

using Json = nlohmann::json;

Json json_of(Point point) { return Json::array({point.x, point.y, point.z}); }

Json json_of(const GameValue& value) {
  return std::visit(
      []<class Value>(const Value& each) -> Json {
        if constexpr (std::is_same_v<Value, std::monostate>) {
          return nullptr;
        } else {
          return each;
        }
      },
      value);
}

Json json_of(const Order& order) {
  Json json{{"kind", name_of(order.kind)}, {"name", order.name}, {"id", order.id}};
  if (order.kind == Order::Kind::time_load) json.update({{"frames", order.frames}, {"fails", order.fails}});
  if (order.kind == Order::Kind::place) {
    json["drop"] = json_of(order.drop);
    for (const Point spot : order.spots) json["spots"].push_back(json_of(spot));
  }
  if (order.kind >= Order::Kind::locate) {
    json.update({{"member", order.member}, {"arguments", Json::array()}});
    for (const GameValue& argument : order.arguments) json["arguments"].push_back(json_of(argument));
  }
  return json;
}

std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

std::string text_in(JsonValue object, std::string_view key) { return std::string(object[key].text_or("")); }

Duration microseconds_in(JsonValue object, std::string_view key) { return object[key].whole_or(0) * 1us; }

Point point_in(JsonValue object, std::string_view key) {
  Point point;
  int axis = 0;
  for (const JsonValue value : object[key].items()) point[std::min(axis++, 2)] = value.number();
  return point;
}

template <class Enum>
Enum enum_in(JsonValue object, std::string_view key) {
  const std::optional<Enum> value = enum_named<Enum>(object[key].text());
  if (!value) object[key].fail("unknown value");
  return *value;
}

Control read_control(JsonValue json, ControlKind kind) {
  return {kind,
          json["id"].whole_or(0),
          text_in(json, "name"),
          text_in(json, "path"),
          text_in(json, "key"),
          {point_in(json, "low"), point_in(json, "high")},
          json["names_scene"].flag_or(false),
          json["uses_focus"].flag_or(false)};
}

Additions read_additions(JsonValue json) {
  return {text_in(json, "scene"),  json["copies"].whole(),    json["objects"].whole(),
          json["scripts"].whole(), json["colliders"].whole(), json["bodies"].whole()};
}

decltype(Note::what) read_note(JsonValue json) {
  const std::string_view kind = json["kind"].text();
  const std::int64_t id = json["id"].whole_or(0);
  const auto flag = [&](std::string_view key) { return json[key].flag_or(false); };
  const auto read = [&] {
    return note::Read{text_in(json, "name"), text_in(json, "where"), {json["bytes"].whole()}};
  };
  if (kind == "work") {
    note::Work work{.removed = json["removed"].whole()};
    for (const JsonValue added : json["added"].items()) work.added.push_back(read_additions(added));
    for (const JsonValue file : json["left"].items()) work.left.emplace_back(file.text());
    return work;
  }
  if (kind == "scene_added") {
    return note::SceneAdded{id,
                            text_in(json, "name"),
                            text_in(json, "path"),
                            point_in(json, "at"),
                            {point_in(json, "low"), point_in(json, "high")},
                            flag("is_3d"),
                            flag("is_main"),
                            flag("is_authored"),
                            flag("holds_player"),
                            flag("is_level")};
  }
  if (kind == "scene_removed") return note::SceneRemoved{id};
  if (kind == "main_scene") return note::MainScene{id};
  if (kind == "blocking_load") return note::BlockingLoad{read()};
  if (kind == "load_began") return note::LoadBegan{read(), id, flag("may_fail")};
  if (kind == "load_ended") return note::LoadEnded{id, flag("failed"), flag("blocked")};
  if (kind == "slept") return note::Slept{microseconds_in(json, "usec")};
  if (kind == "crossed") return note::Crossed{read_control(json, ControlKind::trigger), flag("is_inside")};
  if (kind == "error")
    return note::Error{text_in(json, "where"), text_in(json, "text"), enum_in<ErrorSource>(json, "source"),
                       text_in(json, "doubt")};
  if (kind == "print") return note::Print{text_in(json, "text")};
  if (kind == "doubt") return note::Doubt{text_in(json, "text"), flag("is_assumption")};
  if (kind == "free_thread") return note::FreeThread{text_in(json, "where")};
  if (kind != "quit") json["kind"].fail("unknown note");
  return note::Quit{};
}

View read_view(JsonValue json) {
  View view{.is_paused = json["paused"].flag(),
            .is_frozen = json["frozen"].flag(),
            .paused_at = text_in(json, "paused_at"),
            .frozen_at = text_in(json, "frozen_at"),
            .buttons = json["buttons"].whole(),
            .objects = json["objects"].whole(),
            .orphans = json["orphans"].whole_or(0)};
  for (const JsonValue cover : json["covers"].items())
    view.covers.push_back({text_in(cover, "path"), text_in(cover, "where"), cover["opacity"].number(),
                           text_in(cover, "look"), text_in(cover, "doubt")});
  if (const JsonValue player = json["player"]) {
    view.player = {text_in(player, "key"),    text_in(player, "path"), player["copies"].whole(),
                   player["is_3d"].flag(),    point_in(player, "at"),  point_in(player, "size"),
                   point_in(player, "right"), text_in(player, "doubt")};
    if (view.player->width() <= 0) view.player->size = Point{1, 1, 1} * usual_width(view.player->is_3d);
  }
  return view;
}

GameValue read_value(JsonValue json) {
  if (json.is_number()) return json.number();
  if (json.is_text()) return std::string(json.text());
  return json ? GameValue(json.flag()) : GameValue();
}

}  // namespace

std::string encode(const Start& start, const std::vector<std::string>& inputs) {
  const auto microseconds = [](Duration price) {
    return std::chrono::duration<double, std::micro>(price).count();
  };
  const Costs& prices = start.prices;
  return dumped({{"seed", start.seed},
                 {"rate", start.rate},
                 {"prices",
                  {{"objects", microseconds(prices.object)},
                   {"scripts", microseconds(prices.script)},
                   {"colliders", microseconds(prices.collider)},
                   {"bodies", microseconds(prices.body)}}},
                 {"player", start.player},
                 {"inputs", inputs}});
}

std::string encode(const Command& command) {
  Json orders = Json::array();
  for (const Order& order : command.orders) orders.push_back(json_of(order));
  return dumped(
      {{"until", command.until}, {"every", command.frames_between_looks}, {"orders", std::move(orders)}});
}

Report decode_report(std::string_view message) {
  const JsonDocument document(message, "the engine's report");
  const JsonValue json = document.root(), answer = json["answer"];
  Report report{.frame = json["frame"].whole()};
  for (const JsonValue each : json["notes"].items())
    report.notes.push_back({each["frame"].whole(), read_note(each)});
  if (json["view"]) report.view = read_view(json["view"]);
  for (const JsonValue each : json["controls"].items())
    report.controls.push_back(read_control(each, enum_in<ControlKind>(each, "kind")));
  report.answer = {read_value(answer["value"]), point_in(answer, "at"), std::nullopt,
                   answer["has_no_object"].flag_or(false), text_in(answer, "error")};
  if (const JsonValue measured = answer["measured"]) {
    report.answer.measured = {read_additions(measured),
                              {microseconds_in(measured, "load_usec"), microseconds_in(measured, "add_usec"),
                               microseconds_in(measured, "free_usec")}};
  }
  return report;
}

}  // namespace levelsim::game
