#include "sim/report/event_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "sim/model/text.h"

namespace levelsim {
namespace {

// The fields of an event that a reader cares for, as text.
class FieldTexts {
 public:
  struct Field {
    std::string_view key;
    std::string text;
    bool is_name = false;
  };

  FieldTexts(const Event& event, const World& world, const Names& names) : world_(world), names_(names) {
    std::visit(
        [this](const auto& what) {
          event_name_ = what.name;
          what.fields(what, *this);
        },
        event.what);
  }

  template <class Value>
  void operator()(std::string_view key, const Value& value) {
    if constexpr (requires { this->name_for(value); }) {
      if (value) fields_.push_back({key, std::string(name_for(value)), true});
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
  std::string_view name_for(Name name) const { return names_[name]; }
  std::string_view name_for(SceneId id) const { return world_.scenes[id].name; }
  std::string_view name_for(LevelId id) const { return world_.levels[id].name; }
  std::string_view name_for(VolumeId id) const { return world_.volumes[id].name; }
  std::string_view name_for(ObjectId id) const { return world_.objects[id].name; }

  const World& world_;
  const Names& names_;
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

}  // namespace

std::string event_text(const Event& event, const World& world, const Names& names) {
  const FieldTexts fields(event, world, names);
  const std::string who = fields.get("who"), phase = fields.get("phase");
  const Happening& what = event.what;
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

bool event_mentions(const Event& event, std::string_view subject, const World& world, const Names& names) {
  const FieldTexts fields(event, world, names);
  return std::ranges::any_of(fields.all(), [subject](const FieldTexts::Field& field) {
    return field.is_name && field.text == subject;
  });
}

}  // namespace levelsim
