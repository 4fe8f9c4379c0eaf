// The scripts of a scene that name other scenes, and the trigger colliders that set them off.

#include "sim/import/shared/names.h"
#include "sim/import/shared/text_values.h"
#include "sim/import/unity/scene_survey.h"

namespace levelsim::unity {
namespace {

double number_in(const Value& value, double fallback = 0) {
  const std::vector<double> numbers = numbers_in(value.text);
  return numbers.size() == 1 ? numbers[0] : fallback;
}

Point point_of(const Value& value, double fallback = 0) {
  return {number_in(value["x"], fallback), number_in(value["y"], fallback), number_in(value["z"], fallback)};
}

bool holds_any(std::string_view key, std::initializer_list<std::string_view> parts) {
  const std::string lower = in_lower_case(key);
  return std::ranges::any_of(parts, [&](std::string_view part) { return lower.find(part) != lower.npos; });
}

// The names of the values that a script's enum fields have, which may say whether it uses its trigger.
std::string choices_of(const Value& values, const ScriptSummary& script) {
  std::string chosen;
  for (const auto& [field_name, names] : script.choices) {
    const double value = number_in(values[field_name], -1);
    if (value >= 0 && value < static_cast<double>(names.size()))
      chosen += names[static_cast<std::size_t>(value)] + " ";
  }
  return chosen;
}

TriggerShape ball_of(double radius, const Affine& transform) {
  return {.box = Box{}.grown(radius), .is_round = true, .transform = transform};
}

std::optional<TriggerShape> trigger_shape(const Part& collider, const Affine& pose) {
  const Value values = collider.values();
  if (values["m_IsTrigger"].text != "1") return std::nullopt;
  const Affine transform =
      pose * Affine{.origin = point_of(values["m_Center"]) + point_of(values["m_Offset"])};
  const double radius = number_in(values["m_Radius"], 0.5);
  if (collider.type == "SphereCollider" || collider.type == "CircleCollider2D")
    return ball_of(radius, transform);
  TriggerShape shape{.transform = transform};
  if (const std::vector<Value>& paths = values["m_Points"]["m_Paths"].items; !paths.empty()) {
    for (const Value& point : paths.front().items) shape.outline.push_back(point_of(point));
    return shape;
  }
  Point half = point_of(values["m_Size"], 1) * 0.5;
  if (collider.type == "CapsuleCollider") {
    half = {radius, radius, radius};
    half[static_cast<int>(std::clamp(number_in(values["m_Direction"], 1), 0.0, 2.0))] =
        std::max(radius, number_in(values["m_Height"], 1) / 2);
  }
  shape.box = {half * -1, half};
  return shape;
}

class LoaderSearch {
 public:
  LoaderSearch(const PlacedObjects& objects, const SceneDirectory& directory, FileGraph& graph)
      : objects_(objects), directory_(directory), graph_(graph) {}

  std::vector<SceneLoader> find() {
    for (std::size_t index = 0; index < objects_.hierarchy().parts.size(); ++index) {
      if (objects_[index].type == "MonoBehaviour" && objects_[index].parent != Part::none)
        read_behaviour(index);
    }
    return std::move(loaders_);
  }

 private:
  // The one scene that an asset such as a ScriptableObject stands for. One that names several is a table.
  std::vector<std::string> scenes_behind(std::string_view guid) {
    const std::string& file = directory_.assets.file_of(guid);
    if (has_ending(file, ".unity")) return {file};
    if (!has_ending(file, ".asset")) return {};
    std::set<std::string> scenes;
    for (const FileReferences::Mention& mention : graph_.references_of(file).mentions)
      scenes.insert(mention.file);
    return scenes.size() == 1 ? std::vector{*scenes.begin()} : std::vector<std::string>();
  }

  std::vector<std::string> scenes_in_text(const std::string& text, std::string_view keys,
                                          const ScriptSummary& script) {
    if (text.empty() || holds_any(keys, {"typename", "methodname"})) return {};
    if (holds_any(keys, {"guid"})) return scenes_behind(text);
    const bool is_loaded = script.loaded_fields.contains(std::string(keys.substr(keys.rfind('.') + 1)));
    if (text.find_first_not_of("0123456789") != text.npos) {
      const bool may_be_a_name = is_loaded || may_name_a_scene(keys) || has_ending(text, ".unity");
      return may_be_a_name ? directory_.names.named_in(text) : std::vector<std::string>();
    }
    // A script may hand the number on to another, so a field's name can also tell.
    const bool is_index = is_loaded || (script.loaded_fields.empty() &&
                                        holds_any(keys, {"sceneindex", "buildindex", "scenetoload"}));
    const std::size_t index = is_index && text.size() < 6 ? std::stoul(text) : SIZE_MAX;
    return index < directory_.build_list.size() ? std::vector{directory_.build_list[index]}
                                                : std::vector<std::string>();
  }

  // `keys` are those that lead to the value.
  void read_field(const Value& value, const std::string& keys, const ScriptSummary& script,
                  SceneLoader& loader) {
    const bool is_reference = !value["fileID"].empty();
    const bool only_unloads = script.unloads && !script.adds && !script.replaces;
    std::ranges::copy(
        is_reference ? scenes_behind(value["guid"].text) : scenes_in_text(value.text, keys, script),
        std::back_inserter(only_unloads || holds_any(keys, {"unload"}) ? loader.unloads : loader.loads));
    if (is_reference) return;
    for (const Value& member : value.members) read_field(member, keys + "." + member.key, script, loader);
    for (const Value& item : value.items) read_field(item, keys, script, loader);
  }

  std::vector<TriggerShape> triggers_on(std::size_t object) const {
    std::vector<TriggerShape> shapes;
    for (const std::size_t component : objects_.children_of(object)) {
      if (objects_[component].content->counts.colliders == 0) continue;
      if (std::optional<TriggerShape> shape = trigger_shape(objects_[component], objects_.pose_of(component)))
        shapes.push_back(*std::move(shape));
    }
    return shapes;
  }

  // Those of the object itself or, if its script loads scenes, of the one or two objects below it.
  std::vector<TriggerShape> triggers_of(std::size_t object, const ScriptSummary& script) const {
    std::vector<TriggerShape> shapes = triggers_on(object);
    if (!shapes.empty() || objects_[object].parent == Part::none || !(script.adds || script.replaces))
      return shapes;
    for (const std::size_t transform : objects_.children_of(objects_[object].parent)) {
      if (objects_[transform].kind != Part::Kind::transform) continue;
      for (const std::size_t child : objects_.children_of(transform)) {
        if (objects_[child].kind == Part::Kind::game_object)
          std::ranges::copy(triggers_on(child), std::back_inserter(shapes));
      }
    }
    return shapes.size() <= 2 ? shapes : std::vector<TriggerShape>();
  }

  // A script that streams by distance has a trigger in all but name.
  void add_range(const Value& values, std::size_t object, SceneLoader& loader) const {
    for (const Value& member : values.members) {
      if (!holds_any(member.key, {"range", "radius", "distance"}) || holds_any(member.key, {"unload"}))
        continue;
      if (number_in(member) > 0)
        loader.shapes.push_back(ball_of(number_in(member), {.origin = objects_.pose_of(object).origin}));
    }
  }

  const std::vector<FileReferences::Mention>& mentions_of(const std::string& script) {
    return has_ending(script, ".cs") ? graph_.references_of(script).mentions : no_mentions_;
  }

  void read_behaviour(std::size_t index) {
    const Value values = objects_[index].values();
    const std::string& file = directory_.assets.file_of(values["m_Script"].reference().guid);
    const ScriptSummary& script = directory_.scripts.of(file);
    const std::size_t object = objects_[index].parent;
    SceneLoader named{.loading = script.loading};
    for (const Value& member : values.members) read_field(member, member.key, script, named);
    const std::vector<FileReferences::Mention>& mentions = mentions_of(file);
    if (named.loads.empty() && named.unloads.empty() && mentions.empty() && !script.loads_own_name) return;

    const Value owner = objects_[object].values();
    named.name = owner["m_Name"].text;
    if (script.loads_own_name)
      std::ranges::copy(directory_.names.called(named.name), std::back_inserter(named.loads));
    const std::string chosen = choices_of(values, script);
    if (owner["m_TagString"].text != "Player" && !holds_any(chosen, {"distance"}))
      named.shapes = triggers_of(object, script);
    if (is_additive(script.loading) && !holds_any(chosen, {"trigger"})) add_range(values, object, named);
    for (const FileReferences::Mention& mention : mentions) {
      // The text that a script gives a field is only that field's default.
      if (mention.is_listed || !values[mention.property].key.empty()) continue;
      const Loading loading = mention.loading == Loading::unknown ? script.loading : mention.loading;
      loaders_.push_back(
          {.name = named.name, .loads = {mention.file}, .loading = loading, .shapes = named.shapes});
    }
    loaders_.push_back(std::move(named));
  }

  const PlacedObjects& objects_;
  const SceneDirectory& directory_;
  FileGraph& graph_;
  const std::vector<FileReferences::Mention> no_mentions_;
  std::vector<SceneLoader> loaders_;
};

}  // namespace

std::vector<FileReferences::Mention> SceneDirectory::mentions_of(const ScriptSummary& script) const {
  std::vector<FileReferences::Mention> mentions;
  for (const ScriptText& text : scripts.texts_of(script))
    std::ranges::copy(mentions_in(text, names), std::back_inserter(mentions));
  for (const BuildIndex& index : script.indices) {
    if (index.is_next) {
      mentions.push_back({"", std::string(next_in_build), index.loading});
    } else if (index.number < build_list.size()) {
      mentions.push_back({"", build_list[index.number], index.loading});
    }
  }
  return mentions;
}

std::vector<SceneLoader> find_loaders(const PlacedObjects& objects, const SceneDirectory& directory,
                                      FileGraph& graph) {
  return LoaderSearch(objects, directory, graph).find();
}

}  // namespace levelsim::unity
