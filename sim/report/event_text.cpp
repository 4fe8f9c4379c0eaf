#include "sim/report/story.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "sim/base/text.h"
#include "sim/report/wording.h"

namespace levelsim {
namespace {

// The ids that stand for something with a name.
struct Namer {
  std::string_view operator()(Name name) const { return names[name]; }
  std::string_view operator()(SceneId id) const { return world.scenes[id].name; }
  std::string_view operator()(LevelId id) const { return world.levels[id].name; }
  std::string_view operator()(VolumeId id) const { return world.volumes[id].name; }
  std::string_view operator()(ObjectId id) const { return world.objects[id].name; }

  const World& world;
  const Names& names;
};

// The fields of an event that a reader cares for, as text.
class FieldTexts {
 public:
  struct Field {
    std::string_view key;
    std::string text;
    bool is_name = false;
  };

  FieldTexts(const Event& event, const World& world, const Names& names) : name_for_{world, names} {
    std::visit(
        [this](const auto& what) {
          event_name_ = what.name;
          what.fields(what, *this);
        },
        event.what);
  }

  template <class Value>
  void operator()(std::string_view key, const Value& value) {
    if constexpr (std::is_invocable_v<Namer, Value>) {
      if (value) fields_.push_back({key, std::string(name_for_(value)), true});
    } else if constexpr (std::is_enum_v<Value>) {
      fields_.push_back({key, std::string(name_of(value))});
    } else if constexpr (std::is_integral_v<Value>) {
      fields_.push_back({key, fmt::to_string(value)});
    } else if constexpr (requires { to_text(value); }) {
      fields_.push_back({key, to_text(value)});
    } else if constexpr (std::is_same_v<Value, std::optional<Point>>) {
      if (value) fields_.push_back({key, to_text(*value)});
    }
  }

  std::string_view event_name() const { return event_name_; }
  const std::vector<Field>& all() const { return fields_; }
  // The field's text after `lead`, or nothing if the event lacks it.
  std::string get(std::string_view key, std::string_view lead = "") const {
    const auto field = std::ranges::find(fields_, key, &Field::key);
    return field == fields_.end() ? "" : std::string(lead) + field->text;
  }

 private:
  Namer name_for_;
  std::string_view event_name_;
  std::vector<Field> fields_;
};

std::string spaced(std::string_view name) {
  std::string text(name);
  std::ranges::replace(text, '_', ' ');
  return text;
}

std::string action_text(const FieldTexts& fields) {
  const std::string who = fields.get("who"), action = fields.get("action");
  const bool goes = action == "walk" || action == "sprint" || action == "teleport" || action == "fast_travel";
  const std::string scene = fields.get("scene", goes ? " to " : " ");
  return (who.empty() ? "" : who + ": ") + spaced(action) +
         fields.get("on", action == "transition" ? " to " : " ") + scene +
         fields.get("at", goes && scene.empty() ? " to " : " at ");
}

std::string wait_end_text(WaitEnd how) {
  constexpr auto texts = spelt(" reports in ", " is timed out in ", " is gone in ", " is interrupted in ");
  return std::string(texts[static_cast<std::size_t>(how)]);
}

// Any event: its first name, what happened, and the other fields.
std::string plain_text(const FieldTexts& fields) {
  std::string subject, details;
  for (const FieldTexts::Field& field : fields.all()) {
    if (field.is_name && subject.empty()) {
      subject = field.text + ": ";
    } else {
      const std::string_view key = field.key.substr(0, field.key.rfind("_us"));
      details += fmt::format("{}{} {}", details.empty() ? " (" : ", ", key, field.text);
    }
  }
  return subject + spaced(fields.event_name()) + details + (details.empty() ? "" : ")");
}

// Empty for an event that is not the network's.
std::string network_text(const Happening& what, const FieldTexts& fields) {
  const std::string who = fields.get("who");
  if (std::holds_alternative<ev::Machine>(what))
    return "the game starts" + fields.get("platform", " on ") + fields.get("rate", " at ") +
           " frames a second";
  if (std::holds_alternative<ev::Connected>(what)) return "connected to " + who;
  if (const auto* parted = std::get_if<ev::Disconnected>(&what)) {
    constexpr auto causes =
        spelt("the player left", "the player was kicked", "the host shut down", "nothing was heard");
    return fmt::format("disconnected from {}: {}{}", who, causes[static_cast<std::size_t>(parted->why)],
                       fields.get("reason", "; "));
  }
  if (std::holds_alternative<ev::Sent>(what))
    return fields.get("id", "message ") + fields.get("to", " is sent to ");
  if (std::holds_alternative<ev::Received>(what))
    return fields.get("id", "message ") + fields.get("from", " arrives from ");
  if (std::holds_alternative<ev::Partitioned>(what))
    return "nothing passes between the host and " + who + fields.get("until_us", " until ");
  return "";
}

std::string happening_text(const Happening& what, const FieldTexts& fields) {
  const std::string who = fields.get("who"), phase = fields.get("phase");
  if (std::string text = network_text(what, fields); !text.empty()) return text;
  if (std::holds_alternative<ev::Acted>(what)) return action_text(fields);
  if (std::holds_alternative<ev::FaultInjected>(what)) {
    return "fault: " + fields.get("fault") + fields.get("who", " strikes ") + fields.get("scene", " on ");
  }
  if (std::holds_alternative<ev::PhaseBegan>(what)) return "phase " + phase;
  if (std::holds_alternative<ev::WaitOpened>(what)) return who + " is awaited in " + phase;
  if (const auto* closed = std::get_if<ev::WaitClosed>(&what))
    return who + wait_end_text(closed->how) + phase;
  if (const auto* ended = std::get_if<ev::HandlerEnded>(&what)) {
    return who + (ended->threw ? "'s handler throws" : "'s handler returns") + " without reporting";
  }
  if (std::holds_alternative<ev::Needed>(what)) {
    return fields.get("scene") + ": needed" + fields.get("holder", " by ") + fields.get("as", " as ");
  }
  if (std::holds_alternative<ev::Released>(what))
    return fields.get("scene") + ": released" + fields.get("holder", " by ");
  return plain_text(fields);
}

}  // namespace

std::string event_text(const Event& event, const World& world, const Names& names) {
  std::string text = game_event_text(event.what, names);
  if (text.empty()) text = happening_text(event.what, FieldTexts(event, world, names));
  const auto* acted = std::get_if<ev::Acted>(&event.what);
  if (!event.peer || (acted != nullptr && acted->who == event.peer)) return text;
  return fmt::format("{}, on {}'s machine", text, names[event.peer]);
}

std::vector<std::string_view> event_subjects(const Event& event, const World& world, const Names& names) {
  std::vector<std::string_view> subjects;
  const auto collect = [&]<class Value>(std::string_view /*key*/, const Value& value) {
    if constexpr (std::is_invocable_v<Namer, Value>) {
      if (value) subjects.push_back(Namer{world, names}(value));
    }
  };
  std::visit([&](const auto& what) { what.fields(what, collect); }, event.what);
  return subjects;
}

bool event_mentions(const Event& event, std::string_view subject, const World& world, const Names& names) {
  return std::ranges::count(event_subjects(event, world, names), subject) > 0;
}

}  // namespace levelsim
