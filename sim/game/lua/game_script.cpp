#include "sim/game/lua/game_script.h"

#include <fmt/format.h>

#include "sim/base/text.h"
#include "sim/game/player/gait_lesson.h"
#include "sim/game/player/roam.h"
#include "sim/script/sandbox/sandbox.h"
#include "sim/script/value.h"

namespace levelsim::game {
namespace {

using script::Sandbox;
using script::Value;

// Thrown to end a script whose story cannot go on.
struct ScriptStopped {};

// Whether `path` is `wanted`, or ends in it after a slash.
bool has_path_ending(std::string_view path, std::string_view wanted) {
  return path == wanted || path.ends_with("/" + std::string(wanted));
}

bool is_scene_called(std::string_view file, std::string_view wanted) {
  if (const std::size_t scheme = wanted.find("://"); scheme != std::string_view::npos)
    wanted.remove_prefix(scheme + 3);
  return has_path_ending(file, wanted) || has_path_ending(file.substr(0, file.rfind('.')), wanted);
}

// One run of a script. Each call returns when it is done, since nothing else in the script runs meanwhile.
class GameScript {
 public:
  struct Call {
    std::string_view name;
    std::vector<std::string_view> parameters;
    int (GameScript::*body)();  // returns the number of results that it has pushed
  };

  static const std::vector<Call>& calls() {
    static const std::vector<Call> all{{"press", {"button", "within"}, &GameScript::press},
                                       {"send", {"action", "duration"}, &GameScript::send},
                                       {"walk_to", {"object", "within"}, &GameScript::walk_to},
                                       {"wait", {"duration"}, &GameScript::wait},
                                       {"wait_for_scene", {"scene", "within"}, &GameScript::wait_for_scene},
                                       {"wait_for_rest", {}, &GameScript::wait_for_rest},
                                       {"has_scene", {"scene"}, &GameScript::has_scene},
                                       {"read", {"object", "property"}, &GameScript::read},
                                       {"call", {"object", "method", "arguments"}, &GameScript::call},
                                       {"roam", {"options"}, &GameScript::roam_about},
                                       {"now", {}, &GameScript::now},
                                       {"int", {"low", "high"}, &GameScript::draw_int},
                                       {"pick", {"list"}, &GameScript::pick},
                                       {"chance", {"probability"}, &GameScript::chance},
                                       {"check", {"ok", "name"}, &GameScript::check},
                                       {"sometimes", {"ok", "name"}, &GameScript::sometimes}};
    return all;
  }

  GameScript(script::Program& program, const script::ScriptLimits& limits, Player& player,
             KnownControls& known, ChoiceSource& choices)
      : sandbox_(program, limits),
        player_(player),
        session_(player.session()),
        known_(known),
        choices_(choices) {}

  void run() {
    lua_State* host = sandbox_.host();
    sandbox_.run_file();
    sandbox_.random = [this](std::int64_t low, std::int64_t high) {
      return choices_.between(stream(), "random", low, high);
    };
    Value(host, -1, "scenario")["run"];
    lua_newuserdatauv(host, 0, 0);
    lua_newtable(host);
    lua_pushlightuserdata(host, this);
    lua_pushcclosure(host, find_call, 1);
    lua_setfield(host, -2, "__index");
    lua_pushboolean(host, 0);
    lua_setfield(host, -2, "__metatable");
    lua_setmetatable(host, -2);
    try {
      sandbox_.call(1, 0);
    } catch (const ScriptStopped&) {
      // Its check has failed.
    }
  }

 private:
  static constexpr Duration usual_patience = 20s, longest_run = 1h;

  static int find_call(lua_State* lua) {
    const std::string_view name =
        lua_type(lua, 2) == LUA_TSTRING ? script::view_at(lua, 2) : luaL_typename(lua, 2);
    const auto found = std::ranges::find(calls(), name, &Call::name);
    if (found == calls().end()) {
      std::vector<std::string_view> names;
      std::ranges::transform(calls(), std::back_inserter(names), &Call::name);
      script::raise_error(
          lua, fmt::format("in a real game, sim has no method '{}'{}", name, suggestion(name, names)));
    }
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_pushinteger(lua, found - calls().begin());
    lua_pushcclosure(lua, make_call, 2);
    return 1;
  }

  static int make_call(lua_State* lua) {
    constexpr std::int64_t instructions = 400;
    auto& self = *static_cast<GameScript*>(lua_touserdata(lua, lua_upvalueindex(1)));
    const Call& call = calls().at(static_cast<std::size_t>(lua_tointeger(lua, lua_upvalueindex(2))));
    if (lua_type(lua, 1) != LUA_TUSERDATA)
      script::raise_error(lua, fmt::format("sim.{0}(...) needs a colon: write sim:{0}(...)", call.name));
    self.sandbox_.charge(lua, instructions);
    return self.sandbox_.guard(lua, [&] {
      try {
        if (lua_gettop(lua) > 1 + std::ssize(call.parameters)) throw Misuse("too many arguments");
        if (self.session_.elapsed() > longest_run)
          throw Misuse("the run has lasted for more than " + to_text(longest_run));
        lua_settop(lua, 1 + static_cast<int>(call.parameters.size()));
        self.lua_ = lua;
        self.call_ = &call;
        return (self.*call.body)();
      } catch (const Misuse& mistake) {
        script::raise_error(lua, fmt::format("sim:{}: {}", call.name, mistake.what()));
      }
    });
  }

  Value argument(int index) const {
    return {lua_, 2 + index, call_->parameters.at(static_cast<std::size_t>(index))};
  }
  StreamId stream() { return choices_.stream(scenario_name); }
  int give(bool truth) const {
    lua_pushboolean(lua_, truth ? 1 : 0);
    return 1;
  }
  void fail_check(std::string_view name) {
    session_.emit(ev::CheckFailed{session_.name(name), session_.name(Sandbox::position(lua_))});
  }

  // A script that gives `within` deals with a failure itself. Any other would go on to test nothing.
  Duration patience() const { return argument(1).is_given() ? argument(1).duration() : usual_patience; }
  int conclude(bool succeeded, const std::string& goal) {
    if (succeeded || argument(1).is_given()) return give(succeeded);
    fail_check(goal);
    throw ScriptStopped();
  }

  std::optional<Control> find_control(ControlKind kind, std::string_view wanted) {
    for (Control& control : session_.controls()) {
      if (control.kind == kind &&
          (equal_ignoring_case(control.name, wanted) || has_path_ending(control.path, wanted)))
        return std::move(control);
    }
    return std::nullopt;
  }

  int press() {
    const std::string wanted(argument(0).name());
    std::optional<Control> button;
    const auto is_there = [&] { return (button = find_control(ControlKind::button, wanted)).has_value(); };
    if (patience() > 0s ? session_.wait(patience(), is_there) : is_there()) player_.press(*button);
    return conclude(button.has_value(), fmt::format("the button '{}' can be pressed", wanted));
  }

  int send() {
    const std::string_view wanted = argument(0).name();
    const std::vector<Control> controls = session_.controls();
    std::vector<std::string_view> inputs;
    for (const Control& control : controls) {
      if (control.kind != ControlKind::input) continue;
      inputs.push_back(control.name);
      if (control.name != wanted) continue;
      argument(1).is_given() ? player_.hold(control, argument(1).duration()) : player_.press(control);
      return 0;
    }
    script::fail_unknown("action", wanted, inputs);
  }

  int walk_to() {
    const std::string wanted(argument(0).name());
    const Duration end = session_.elapsed() + patience();
    const auto is_there = [&] {
      return session_.view().player && !session_.ask({Order::Kind::locate, wanted}).has_no_object;
    };
    bool has_arrived = false;
    if (session_.wait(patience(), is_there) && known_.gait_of(session_.view()) == nullptr)
      learn_gait(player_, known_);
    // A pause or a new level may break a walk off.
    while (!has_arrived && is_there()) {
      const std::optional<Control> trigger = find_control(ControlKind::trigger, wanted);
      has_arrived = trigger ? player_.reach(*trigger)
                            : player_.walk_to(session_.ask({Order::Kind::locate, wanted}).at, wanted) ==
                                  Player::WalkEnd::arrived;
      if (has_arrived || session_.elapsed() >= end) break;
      session_.wait_for_rest();
      session_.wait(500ms);
    }
    return conclude(has_arrived, fmt::format("the player can walk to '{}'", wanted));
  }

  int wait() {
    session_.wait(std::min(argument(0).duration(), longest_run));
    return 0;
  }

  std::string scene_argument() const {
    const std::string_view wanted = argument(0).name();
    const std::vector<std::string>& files = session_.game().engine->scenes();
    if (std::ranges::none_of(files, [&](const std::string& file) { return is_scene_called(file, wanted); }))
      script::fail_unknown("scene", wanted, std::vector<std::string_view>(files.begin(), files.end()));
    return std::string(wanted);
  }
  bool is_present(const std::string& scene) const {
    return session_.has_scene([&](std::string_view file) { return is_scene_called(file, scene); });
  }

  int wait_for_scene() {
    const std::string scene = scene_argument();
    return conclude(session_.wait(patience(), [&] { return is_present(scene); }),
                    fmt::format("the scene '{}' arrives", scene));
  }
  int wait_for_rest() { return give(session_.wait_for_rest()); }
  int has_scene() { return give(is_present(scene_argument())); }

  int give(const GameValue& value) const {
    if (const auto* truth = std::get_if<bool>(&value)) return give(*truth);
    if (const auto* text = std::get_if<std::string>(&value)) {
      script::push_text(lua_, *text);
    } else if (const auto* number = std::get_if<double>(&value)) {
      constexpr double exact_up_to = 9e15;
      const bool is_whole = std::abs(*number) < exact_up_to &&
                            static_cast<double>(static_cast<lua_Integer>(*number)) == *number;
      is_whole ? lua_pushinteger(lua_, static_cast<lua_Integer>(*number)) : lua_pushnumber(lua_, *number);
    } else {
      lua_pushnil(lua_);
    }
    return 1;
  }

  int read() {
    const Answer answer =
        session_.ask({Order::Kind::read, std::string(argument(0).name()), std::string(argument(1).name())});
    if (!answer.error.empty() && !answer.has_no_object) throw Misuse(answer.error);
    return give(answer.value);
  }

  int call() {
    Order order{Order::Kind::call, std::string(argument(0).name()), std::string(argument(1).name())};
    argument(2).each_item([&](const Value& item) {
      constexpr double largest = 1e300;
      order.arguments.push_back(item.type() == LUA_TBOOLEAN  ? GameValue(item.boolean())
                                : item.type() == LUA_TNUMBER ? GameValue(item.number(-largest, largest))
                                                             : GameValue(std::string(item.text())));
    });
    const Answer answer = player_.call(std::move(order));
    if (!answer.error.empty()) throw Misuse(answer.error);
    return give(answer.value);
  }

  int roam_about() {
    const Value duration = argument(0).with_keys({"duration"})["duration"];
    if (known_.gait_of(session_.view()) == nullptr) learn_gait(player_, known_);
    roam(player_, choices_, duration.is_given() ? duration.duration() : roaming_time);
    return 0;
  }

  int now() {
    lua_pushinteger(lua_, session_.state().now.time_since_epoch() / 1us);
    return 1;
  }

  int draw_int() {
    const std::int64_t low = argument(0).integer(), high = argument(1).integer(low);
    lua_pushinteger(lua_, choices_.between(stream(), "int", low, high));
    return 1;
  }

  int pick() {
    const Value list = argument(0);
    if (list.length() == 0) list.fail("is empty, so there is nothing to pick");
    list.item(choices_.between(stream(), "pick", 1, list.length()));
    return 1;
  }

  int chance() { return give(choices_.chance(stream(), "chance", argument(0).chance())); }

  int check() {
    const std::string_view name = argument(1).name();
    if (!argument(0).is_true()) fail_check(name);
    return give(argument(0).is_true());
  }

  int sometimes() {
    session_.emit(ev::Sometimes{session_.name(argument(1).name()), argument(0).is_true()});
    return give(argument(0).is_true());
  }

  Sandbox sandbox_;
  Player& player_;
  Session& session_;
  KnownControls& known_;
  ChoiceSource& choices_;
  // Of the call that is being made.
  lua_State* lua_ = nullptr;
  const Call* call_ = nullptr;
};

}  // namespace

GamePlay scripted_play(script::Program program, const script::ScriptLimits& limits) {
  return [shared = std::make_shared<script::Program>(std::move(program)), limits](
             Player& player, KnownControls& known, ChoiceSource& choices) {
    GameScript(*shared, limits, player, known, choices).run();
  };
}

std::vector<std::string> game_script_calls() {
  std::vector<std::string> signatures;
  for (const GameScript::Call& call : GameScript::calls())
    signatures.push_back(fmt::format("{}({})", call.name, fmt::join(call.parameters, ", ")));
  return signatures;
}

}  // namespace levelsim::game
