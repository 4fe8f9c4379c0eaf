// Any well-formed events, in any order, get a result.

#include <set>

#include "sim/base/input_error.h"
#include "sim/model/event_log.h"
#include "sim/model/random_choices.h"
#include "tests/sim/log/logged.h"

namespace levelsim {
namespace {

// The visitor that gives each field of an event a value from a small range, so that events meet.
class RandomLogWriter {
 public:
  RandomLogWriter(const World& world, std::uint64_t seed) : world_(world), generator_(seed) {}

  std::string log(int events) {
    std::vector<std::size_t> kinds(4 + below(40));
    for (std::size_t& kind : kinds) kind = below(std::variant_size_v<Happening>);
    const bool has_peers = below(3) == 0;
    std::string text;
    for (int i = 0; i <= events; ++i) {
      now_ += std::array<Duration, 6>{0s, 0s, 1us, 20ms, 1s, 11min}[below(6)];
      Event event{
          now_,
          static_cast<std::int64_t>(below(2) == 0 ? now_.time_since_epoch() / 20ms : 0),
          {},
          blank(kinds[below(kinds.size())], std::make_index_sequence<std::variant_size_v<Happening>>())};
      if (i == events && below(2) == 0) {
        event.what = ev::Ended{};
      } else if (std::holds_alternative<ev::Ended>(event.what) ||
                 std::holds_alternative<ev::Log>(event.what)) {
        event.what = ev::Settling{};
      }
      std::visit([this](auto& what) { what.fields(what, *this); }, event.what);
      if (has_peers && below(2) == 0) event.peer = names_.intern(below(2) == 0 ? "p1" : "p2");
      if (auto* machine = std::get_if<ev::Machine>(&event.what)) {
        machine->rate = 1 + machine->rate % 1000;
        event.peer = names_.intern("p2");
      }
      if (auto* frames = std::get_if<ev::Frames>(&event.what))
        frames->spread = std::min(frames->spread, frames->cost);
      if (auto* tried = std::get_if<ev::Tried>(&event.what)) pick(tried->on);
      append_event_json(text, event, world_, names_);
    }
    return text;
  }

  template <class Value>
  void operator()(std::string_view key, Value& value) {
    // A field that the reader does not need is sometimes left out.
    const bool is_optional = key == "owner" || key == "on" || key == "slot" || key == "space";
    if (!is_optional || below(8) != 0) pick(value);
  }

 private:
  std::size_t below(std::size_t limit) { return generator_.next() % limit; }

  template <std::size_t... Index>
  static Happening blank(std::size_t kind, std::index_sequence<Index...> /*all*/) {
    static const std::array<Happening, sizeof...(Index)> blanks{Happening(std::in_place_index<Index>)...};
    return blanks[kind];
  }

  void pick(bool& flag) { flag = below(2) == 0; }
  void pick(std::int64_t& count) { count = std::array{0, 1, 2, 100'000}[below(4)]; }
  void pick(Bytes& bytes) { bytes = std::array{0_MB, 50_MB, 200_MB, 1'000'000'000'000_MB}[below(4)]; }
  void pick(Duration& duration) { duration = std::array<Duration, 4>{0s, 5ms, 30ms, 10s}[below(4)]; }
  void pick(Time& time) {
    time = std::array{Time(), now_, now_ + 1us, now_ + 5s, Time(24h * 40'000)}[below(5)];
  }
  void pick(Name& name) {
    constexpr auto texts = spelt("p1", "p2", "door", "streaming", "scenario", "host", "cave", "");
    name = names_.intern(below(20) == 0 ? std::to_string(generator_.next())
                                        : std::string(texts[below(texts.size())]));
  }
  void pick(SceneId& id) { id = SceneId(below(world_.scenes.size())); }
  void pick(SpaceId& id) { id = SpaceId(below(world_.spaces.size())); }
  void pick(VolumeId& id) { id = VolumeId(0); }
  void pick(LevelId& id) { id = LevelId(below(2)); }
  void pick(ObjectId& id) { id = ObjectId(0); }
  void pick(RequestId& id) { id = RequestId(below(3)); }
  void pick(Point& point) { point = {std::array{0.0, 50.0, 100.0, 150.0, -1e15}[below(5)], 10, 0}; }
  void pick(std::optional<Point>& point) { pick(point.emplace()); }
  void pick(std::span<const Cause>& causes) {
    causes_.resize(below(3));
    for (Cause& cause : causes_) {
      cause.scene = below(2) == 0 ? SceneId() : SceneId(1);
      pick(cause.work);
      pick(cause.count);
      pick(cause.cost);
    }
    causes = causes_;
  }
  template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
  void pick(Enum& value) {
    value = static_cast<Enum>(below(count_of<Enum>));
  }

  const World& world_;
  Generator generator_;
  Names names_;
  Time now_;
  std::vector<Cause> causes_;
};

// The writer leaves out what is none, so these cover what the babbler's events always have.
std::string without_some(std::string log, std::uint64_t seed) {
  constexpr std::pair<std::string_view, std::string_view> optional[] = {
      {"\"fault\",", ",\"scene\":"},     {"\"fault\",", ",\"who\":"},
      {"\"object_moved\"", ",\"who\":"}, {"\"object_moved\"", ",\"scene\":"},
      {"\"requested\"", ",\"level\":"},  {"\"memory\",", ",\"scene\":"},
      {"\"needed\"", ",\"kind\":"},      {"\"wait_closed\"", ",\"phase\":"},
      {"\"ended\"", ",\"how\":"},        {"\"moved\"", ",\"until_us\":"}};
  Generator generator(seed);
  for (const auto& [event, key] : optional) {
    for (std::size_t at = log.find(event); at != std::string::npos; at = log.find(event, at + 1)) {
      const std::size_t field = log.find(key, at);
      if (field < log.find('\n', at) && generator.next() % 2 == 0) log[field + 2] = '_';
    }
  }
  return log;
}

TEST(SenselessLogs, GetAResult) {
  const char* asked = std::getenv("LEVELSIM_LOGS");
  const std::uint64_t logs = asked == nullptr ? 100 : std::stoull(asked);
  const std::array worlds{corridor_world(), corridor_world({"start=one", "flow.timeout=none"})};
  std::set<FindingKind> kinds;
  for (std::uint64_t seed = 1; seed <= logs; ++seed) {
    const WorldFile& world = worlds[seed % 2];
    const std::string log = without_some(RandomLogWriter(world.world, seed).log(100), seed);
    try {
      const ScenarioResult result =
          check_text(log, world, {.policy = seed % 3 == 0 ? NeedsPolicy::world : NeedsPolicy::foreign});
      for (const FindingResult& finding : result.findings) kinds.insert(finding.found.finding.kind);
    } catch (const InputError& error) {
      ADD_FAILURE() << "seed " << seed << ": " << error.what();
    }
  }
  EXPECT_GE(kinds.size(), 15U);
}

}  // namespace
}  // namespace levelsim
