#pragma once

// What levelsim and the side of it inside a game engine say to each other, as JSON in the messages of a
// ChildProcess. levelsim sends Start. From then on the engine sends a Report at the end of a frame and waits
// for a Command. It reports after its first frame, on the frame that the command names, and sooner if a note
// needs an answer. Files are relative to the project, and positions have z up. A `doubt` names what an
// engine's model lacks and may be the cause.

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "levelsim/geometry.h"
#include "sim/model/game.h"
#include "sim/model/platform.h"

namespace levelsim::game {

// A property, an argument or a result. Other types are text.
using GameValue = std::variant<std::monostate, bool, double, std::string>;

struct Start {
  std::int64_t seed = 0;
  int rate = 60;
  Costs prices;           // the game's wall clock moves on by these as objects are added
  std::string player;     // empty: found by the engine's conventions
  bool is_clean = false;  // in a process that has played no other run
};

struct Order {
  enum class Kind : std::uint8_t {
    list,       // the controls
    click,      // the button `id` of the latest list
    hold,       // the input `name`
    release,    // likewise
    time_load,  // the load `id` ends after `frames`, and `fails` or not
    place,      // the player on the first free one of `spots` that has a floor within `drop`; answers whether
    name_orphans,  // answers with the commonest kind of object outside any scene
    find_scene,    // answers whether a copy of the scene `name` is in the game
    locate,        // the object `name`
    read,          // its property `member`
    call,          // its method `member`, with `arguments`
    measure,       // the time that the scene `name` takes to load, add and free
  };

  Kind kind = Kind::list;
  std::string name, member;
  std::int64_t id = 0, frames = 0;
  bool fails = false;
  std::vector<Point> spots;
  Point drop;
  std::vector<GameValue> arguments;
};
constexpr auto spellings(Order::Kind /*tag*/) {
  return spelt("list", "click", "hold", "release", "time_load", "place", "name_orphans", "find_scene",
               "locate", "read", "call", "measure");
}

// With an `until` that has been reached, the engine obeys and reports without running a frame.
struct Command {
  std::int64_t until = 0;
  std::vector<Order> orders;
  // If not 0, it looks at the game at this interval, and reports sooner if it has a note or the view has
  // changed.
  std::int64_t frames_between_looks = 0;
};

// Something that a player could use now.
struct Control {
  ControlKind kind = ControlKind::button;
  std::int64_t id = 0;
  std::string name;          // a button's text, an action, "key X" or a trigger's object
  std::string path;          // of the object
  std::string key;           // the same in every run
  Box box;                   // of a trigger
  bool names_scene = false;  // a trigger that holds the path of a scene
  bool uses_focus = false;   // the button that has the focus, or an input that would press it
};

namespace note {

// The first copy of each scene, and every copy that is the main scene, holds the player or has ground.
struct SceneAdded {
  std::int64_t id = 0;
  std::string file, path;
  Point origin;
  Box ground;
  bool is_3d = false, is_main = false, is_authored = false, holds_player = false;
  bool is_level = false;  // whatever its size: the engine's scenes are never props
};
struct SceneRemoved {
  std::int64_t id = 0;
};
struct MainScene {
  std::int64_t id = 0;  // 0: there is none
};
// `left` has the file of each scene that was removed whole.
struct Work {
  std::vector<Additions> added;
  std::int64_t removed = 0;
  std::vector<std::string> left;
};
// The bytes are those of the file and of all that it needs and that is not in memory.
struct Read {
  std::string file, where;
  Bytes bytes;
};
struct BlockingLoad : Read {};
// It goes on until a `time_load` order ends it, or the game blocks on it.
struct LoadBegan : Read {
  std::int64_t id = 0;
  bool may_fail = false;
};
struct LoadEnded {
  std::int64_t id = 0;
  bool failed = false, blocked = false;
};
struct Slept {
  Duration time{};
};
struct Crossed {
  Control trigger;
  bool is_inside = false;
};
struct Error {
  std::string where, text;
  ErrorSource source = ErrorSource::script;
  std::string doubt;
};
struct Print {
  std::string text;
};
// From here on, findings may rest on this.
struct Doubt {
  std::string text;
  bool is_assumption = false;
};
// A thread that does not take turns, so that the run may not repeat.
struct FreeThread {
  std::string where;
};
struct Quit {};

}  // namespace note

struct Note {
  std::int64_t frame = 0;
  std::variant<note::SceneAdded, note::SceneRemoved, note::MainScene, note::Work, note::BlockingLoad,
               note::LoadBegan, note::LoadEnded, note::Slept, note::Crossed, note::Error, note::Print,
               note::Doubt, note::FreeThread, note::Quit>
      what;
};

// Something drawn over the whole screen, in front of the player or else of the buttons.
struct Cover {
  std::string path, where;
  double opacity = 0;
  std::string look;  // the values of its shader, if it has one, or the name of a picture
  std::string doubt;
};

struct PlayerView {
  std::string key, path;
  std::int64_t copies = 1;
  bool is_3d = false;
  Point at, size;
  Point right;  // of the camera
  std::string doubt;

  double width() const { return std::max(size.x, size.y); }
};

struct View {
  bool is_paused = false, is_frozen = false;
  std::string paused_at, frozen_at;
  std::vector<Cover> covers;
  std::optional<PlayerView> player;
  std::int64_t buttons = 0;  // visible and enabled
  std::int64_t objects = 0, orphans = 0;
};

struct Answer {
  GameValue value;
  Point at;
  std::optional<SceneMeasurement> measured;
  bool has_no_object = false;
  std::string error;
};

struct Report {
  std::int64_t frame = 0;
  std::vector<Note> notes;
  std::optional<View> view;  // none: the engine is shutting down
  std::vector<Control> controls;
  Answer answer;
};

// `inputs` are those beyond the project's own actions that its scripts name.
std::string encode(const Start& start, const std::vector<std::string>& inputs);
std::string encode(const Command& command);
Report decode_report(std::string_view message);

// How wide a player is taken to be whose size is not known.
constexpr double usual_width(bool is_3d) { return is_3d ? 1 : 24; }

}  // namespace levelsim::game
