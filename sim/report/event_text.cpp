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

  FieldTexts(const Happening& happening, const World& world, const Names& names) : name_for_{world, names} {
    std::visit(
        [this](const auto& what) {
          event_name_ = what.name;
          what.fields(what, *this);
        },
        happening);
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

  void add(std::string_view key, std::string_view text) { fields_.push_back({key, std::string(text), true}); }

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

// An event that has no sentence: its first name, what happened, and the other fields.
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

// A sentence in which each {key} is a field. A part in [] is left out if the event lacks a field of it.
std::string filled(std::string_view sentence, const FieldTexts& fields) {
  std::string text;
  std::size_t part_start = 0;
  bool is_lacking = false;
  for (std::size_t i = 0; i < sentence.size(); ++i) {
    if (sentence[i] == '[') {
      part_start = text.size();
      is_lacking = false;
    } else if (sentence[i] == ']') {
      if (is_lacking) text.resize(part_start);
    } else if (sentence[i] == '{') {
      const std::size_t end = sentence.find('}', i);
      const std::string field = fields.get(sentence.substr(i + 1, end - i - 1));
      is_lacking = is_lacking || field.empty();
      text += field;
      i = end;
    } else {
      text += sentence[i];
    }
  }
  return text;
}

// The sentence for a value of one of its fields comes before the event's own.
std::optional<std::string_view> sentence_for(const FieldTexts& fields) {
  for (const FieldTexts::Field& field : fields.all()) {
    if (field.is_name) continue;
    if (const auto sentence =
            event_sentence(fmt::format("{} {}={}", fields.event_name(), field.key, field.text)))
      return sentence;
  }
  return event_sentence(fields.event_name());
}

}  // namespace

std::string happening_text(const Happening& what, const World& world, const Names& names,
                           std::string_view content) {
  if (std::string text = game_event_text(what, names); !text.empty()) return text;
  FieldTexts fields(what, world, names);
  if (std::holds_alternative<ev::Acted>(what)) return action_text(fields);
  const std::optional<std::string_view> sentence = sentence_for(fields);
  if (!sentence) return plain_text(fields);
  fields.add("content", content.empty() ? "a message" : content);
  return filled(*sentence, fields);
}

std::string event_text(const Event& event, const World& world, const Names& names, std::string_view content) {
  std::string text = happening_text(event.what, world, names, content);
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

}  // namespace levelsim
