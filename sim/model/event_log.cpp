#include "sim/model/event_log.h"

#include <charconv>

#include "sim/base/unicode.h"

namespace levelsim {
namespace {

// The visitor that an event hands its fields to.
class JsonFields {
 public:
  JsonFields(std::string& out, const World& world, const Names& names)
      : out_(out), world_(world), names_(names) {}

  template <class Value>
  void operator()(std::string_view key, const Value& value) {
    if (is_absent(value)) return;
    if (out_.back() != '{') out_ += ',';
    put(key);
    out_ += ':';
    put(value);
  }

 private:
  template <class Value>
  static bool is_absent(const Value& /*value*/) {
    return false;
  }
  template <class Tag>
  static bool is_absent(Id<Tag> id) {
    return !id;
  }
  static bool is_absent(const std::optional<Point>& point) { return !point; }

  template <class Number, class... Format>
  void put_number(Number number, Format... format) {
    std::array<char, 32> digits;
    out_.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number, format...).ptr);
  }

  void put(bool flag) { out_ += flag ? "true" : "false"; }
  void put(std::int64_t number) { put_number(number); }
  void put(Duration duration) { put(std::int64_t{duration / 1us}); }
  void put(Time time) { put(time.time_since_epoch()); }
  void put(Bytes bytes) { put(bytes.count); }
  void put(RequestId request) { put(std::int64_t{request.index()}); }
  void put(Name name) { put(names_[name]); }
  void put(SceneId scene) { put(world_.scenes[scene].name); }
  void put(SpaceId space) { put(world_.spaces[space].name); }
  void put(VolumeId volume) { put(world_.volumes[volume].name); }
  void put(LevelId level) { put(world_.levels[level].name); }
  void put(ObjectId object) { put(world_.objects[object].name); }
  void put(const std::optional<Point>& point) { put(point.value_or(Point{})); }

  template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
  void put(Enum value) {
    put(name_of(value));
  }

  void put(double number) {
    if (!std::isfinite(number)) {
      out_ += "null";
    } else if (std::abs(number) < 1e18 && number == std::floor(number)) {
      put(static_cast<std::int64_t>(number));
    } else {
      put_number(number);
    }
  }

  void put(Point point) {
    for (int axis = 0; axis < 3; ++axis) {
      out_ += axis == 0 ? '[' : ',';
      put(point[axis]);
    }
    out_ += ']';
  }

  void put(std::span<const Cause> causes) {
    out_ += '[';
    for (const Cause& cause : causes) {
      out_ += out_.back() == '[' ? "{" : ",{";
      (*this)("scene", cause.scene);
      (*this)("work", cause.work);
      (*this)("count", cause.count);
      (*this)("cost_us", cause.cost);
      out_ += '}';
    }
    out_ += ']';
  }

  void put(std::string_view text) {
    out_ += '"';
    while (!text.empty()) {
      const auto byte = static_cast<unsigned char>(text.front());
      const std::size_t size = byte < 0x80 ? 1 : first_character(text).value_or(Character{}).size;
      if (size == 0) {
        out_ += "\xef\xbf\xbd";
      } else if (byte < 0x20) {
        out_ += byte < 0x10 ? "\\u000" : "\\u001";
        put_number(byte % 16, 16);
      } else {
        if (byte == '"' || byte == '\\') out_ += '\\';
        out_ += text.substr(0, size);
      }
      text.remove_prefix(std::max<std::size_t>(size, 1));
    }
    out_ += '"';
  }

  std::string& out_;
  const World& world_;
  const Names& names_;
};

}  // namespace

void append_event_json(std::string& out, const Event& event, const World& world, const Names& names) {
  JsonFields field(out, world, names);
  out += '{';
  field("t_us", event.time);
  field("frame", event.frame);
  std::visit(
      [&]<class What>(const What& what) {
        field("event", What::name);
        What::fields(what, field);
        if constexpr (std::is_same_v<What, ev::Log>) field("simulated", true);
      },
      event.what);
  field("peer", event.peer);
  out += "}\n";
}

}  // namespace levelsim
