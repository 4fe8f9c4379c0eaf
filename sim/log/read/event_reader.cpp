#include "sim/log/read/event_reader.h"

#include <fmt/core.h>

#include <utility>

#include "sim/base/escape.h"
#include "sim/base/text.h"

namespace levelsim::logs {
namespace {

constexpr std::string_view own_event_prefix = "x_";

// An event requires only its first field, except for the events listed here.
constexpr auto events_that_need_nothing = spelt("log", "ended", "frames", "swept", "requested", "machine");
constexpr std::pair<std::string_view, std::string_view> other_needed_fields[] = {
    {"needed", "holder"},
    {"released", "holder"},
    {"frames", "cost_us"},
    {"requested", "kind"},
    {"answered", "outcome"},
    {"moved", "to"},
    {"arriving", "at"},
    {"viewpoint", "offset"},
    {"level", "signal"},
    {"bodies", "awake"},
    {"bodies", "colliders"},
    {"queue_held", "held"},
    {"volume_switched", "enabled"},
    {"blocked", "awaited"},
    {"unblocked", "awaited"},
    {"sampled", "value"},
    {"state_set", "key"},
    {"state_applied", "key"},
    {"state_restored", "key"},
    {"sometimes", "held"},
    {"sent", "id"},
    {"received", "id"},
    {"player_state_set", "key"},
    {"player_state_applied", "key"},
    {"count", "value"},
    {"temporary", "holds"},
    {"delayed", "since_us"},
    {"delayed", "action"},
    {"delayed_ended", "since_us"},
};

bool is_needed(std::string_view event, std::string_view key, bool is_first) {
  if (is_first) return std::ranges::count(events_that_need_nothing, event) == 0;
  return std::ranges::count(other_needed_fields, std::pair(event, key)) > 0;
}

// A user's word, made safe and short enough for a message.
std::string quoted(std::string_view word) {
  constexpr std::size_t longest = 100;
  return fmt::format("'{}{}'", printable(word.substr(0, longest)), word.size() > longest ? "..." : "");
}

}  // namespace

// The visitor that an event hands its fields to.
class EventReader::Fields {
 public:
  explicit Fields(EventReader& reader) : reader_(reader), json_(reader.json_) {}

  void read_happening(std::string_view name) {
    static const Kinds kinds{Happening()};
    const auto found = kinds.readers.find(name);
    if (found == kinds.readers.end()) {
      const std::string hint = suggestion(name, kinds.names);
      fail(fmt::format("unknown event {}{}", quoted(name),
                       hint.empty() ? "; start the names of your own events with x_" : hint));
    }
    event_ = name;
    (this->*found->second)();
  }

  template <class Target>
  void operator()(std::string_view key, Target& target) {
    const bool is_first = std::exchange(is_first_, false);
    if (read(json_.root(), key, target)) return;
    if (is_needed(event_, key, is_first))
      fail(fmt::format("the event '{}' needs the field '{}'", event_, key));
    reader_.record_.absent.push_back(key);
  }

  // Says whether the object has the key.
  template <class Target>
  bool read(JsonValue object, std::string_view key, Target& target) {
    const JsonValue value = object[key];
    if (value) get(value, target);
    return static_cast<bool>(value);
  }

  [[noreturn]] void fail(const std::string& cause) const { json_.root().fail(cause); }

 private:
  struct Kinds {
    template <class... What>
    explicit Kinds(const std::variant<What...>& /*tag*/)
        : names{What::name...}, readers{{What::name, &Fields::read_as<What>}...} {}

    std::vector<std::string_view> names;
    std::unordered_map<std::string_view, void (Fields::*)()> readers;
  };

  template <class What>
  void read_as() {
    What what{};
    What::fields(what, *this);
    reader_.record_.event.what = what;
  }

  // Some engines have only floating-point numbers, so 3.0 and 1e18 will do.
  static std::int64_t whole(JsonValue value, double high) {
    const double given = value.number(0, high);
    if (given != std::floor(given)) value.fail(fmt::format("expected a whole number, but found {}", given));
    return static_cast<std::int64_t>(given);
  }

  static Duration microseconds(JsonValue value, Duration most) {
    const double given = value.number(0, static_cast<double>(most / 1us)), entire = std::floor(given);
    return static_cast<std::int64_t>(entire) * 1us + Duration(std::llround((given - entire) * 1000));
  }

  void get(JsonValue value, std::string_view& text) const { text = value.text(); }
  void get(JsonValue value, bool& flag) const { flag = value.flag(); }
  void get(JsonValue value, std::int64_t& count) const { count = whole(value, 1e12); }
  void get(JsonValue value, Bytes& bytes) const { bytes.count = whole(value, 1e18); }
  void get(JsonValue value, Duration& duration) const { duration = microseconds(value, 24h * 400); }
  void get(JsonValue value, Time& time) const {
    time = Time(microseconds(value, latest_time.time_since_epoch()));
  }
  void get(JsonValue value, Name& name) const { name = reader_.names_.intern(value.text()); }
  void get(JsonValue value, SceneId& id) const { id = look_up(value, reader_.world_.scenes); }
  void get(JsonValue value, SpaceId& id) const { id = look_up(value, reader_.world_.spaces); }
  void get(JsonValue value, VolumeId& id) const { id = look_up(value, reader_.world_.volumes); }
  void get(JsonValue value, LevelId& id) const { id = look_up(value, reader_.world_.levels); }
  void get(JsonValue value, ObjectId& id) const { id = look_up(value, reader_.world_.objects); }

  // Only equality matters, so a handle or a string that is too wide for an id is hashed.
  void get(JsonValue value, RequestId& request) const {
    constexpr double widest_exact = 0x1p53;
    std::uint64_t number = 0;
    if (!value.is_text() && std::abs(value.number()) < widest_exact) {
      number = static_cast<std::uint64_t>(whole(value, widest_exact));
    } else {
      for (const char letter : value.literal())
        number = number * 1'000'003 + static_cast<unsigned char>(letter);
    }
    request = RequestId(number % UINT32_MAX);
  }

  template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
  void get(JsonValue value, Enum& target) const {
    const std::string_view word = value.text();
    const std::optional<Enum> named = enum_named<Enum>(word);
    if (!named)
      fail(fmt::format("'{}' cannot be {}{}", value.key(), quoted(word), suggestion(word, names_of<Enum>)));
    target = *named;
  }

  void get(JsonValue value, Point& point) const {
    constexpr double farthest = 1e15;
    const std::size_t axes = value.is_list() ? value.items().size() : 0;
    if (axes < 2 || axes > 3) value.fail("expected a point with two or three coordinates, as [10, 20, 0]");
    int axis = 0;
    for (const JsonValue item : value.items()) point[axis++] = item.number(-farthest, farthest);
  }
  void get(JsonValue value, std::optional<Point>& point) const { get(value, point.emplace()); }

  void get(JsonValue value, std::span<const Cause>& causes) {
    reader_.causes_.clear();
    for (const JsonValue item : value.items()) {
      if (!item.is_object()) fail(R"(each cause must be an object, as {"work": "load"})");
      Cause& cause = reader_.causes_.emplace_back();
      read(item, "scene", cause.scene);
      if (!read(item, "work", cause.work)) cause.work = cause.scene ? WorkKind::objects : WorkKind::base;
      read(item, "count", cause.count);
      read(item, "cost_us", cause.cost);
    }
    causes = reader_.causes_;
  }

  template <class Key>
  Key look_up(JsonValue value, const NameIndex<Key>& known) const {
    const std::string_view name = value.text();
    if (const Key id = known.find(name)) return id;
    fail(
        fmt::format("the world has no {} {}{}", known.noun(), quoted(name), suggestion(name, known.names())));
  }

  EventReader& reader_;
  const JsonDocument& json_;
  std::string_view event_;
  bool is_first_ = true;
};

LogRecord* EventReader::next() {
  while (const std::optional<std::string_view> line = lines_.next()) {
    const std::size_t first = line->find_first_not_of(" \t");
    if (first == std::string_view::npos) continue;
    if ((*line)[first] != '{') {
      lines_.fail(R"(each line must be one JSON object, as {"t_us": 0, "event": "loaded", "scene": "hall"})");
    }
    record_.length = line->size();
    // The document holds only this line, so its errors get their line's number here.
    try {
      json_.parse(*line);
      if (read_event()) return &record_;
    } catch (const JsonSyntaxError& error) {
      if (error.bytes_read <= line->size() || lines_.had_ending()) lines_.fail(error.cause());
      cut_line_ = lines_.number();
    } catch (const InputError& error) {
      lines_.fail(error.cause());
    }
  }
  return nullptr;
}

bool EventReader::read_event() {
  Fields fields(*this);
  const JsonValue root = json_.root();
  Event& event = record_.event;
  event = {};
  record_.absent.clear();
  record_.file = &name();
  record_.line = lines_.number();

  std::string_view kind, peer;
  if (!fields.read(root, "event", kind)) fields.fail("the line needs the field 'event'");
  if (!kind.starts_with(own_event_prefix)) fields.read_happening(kind);
  if (kind == ev::Log::name) {
    if (const std::int64_t format = std::get<ev::Log>(event.what).format; format != event_format) {
      fields.fail(
          fmt::format("this log has format {}, and this levelsim reads format {}", format, event_format));
    }
    fields.read(root, "simulated", simulated_);
    return false;
  }
  if (!fields.read(root, "t_us", event.time)) fields.fail("the line needs the field 't_us'");
  if (!fields.read(root, "frame", event.frame)) record_.absent.emplace_back("frame");
  if (!fields.read(root, "peer", peer)) record_.absent.emplace_back("peer");
  if (!peer.empty() && peer != host_name) event.peer = names_.intern(peer);

  if (auto* frames = std::get_if<ev::Frames>(&event.what)) {
    if (record_.lacks("count")) frames->count = 1;
    if (record_.lacks("start_us")) frames->start = event.time;
  }
  return true;
}

}  // namespace levelsim::logs
