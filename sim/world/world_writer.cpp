#include "sim/world/world_writer.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/escape.h"
#include "sim/base/unit_text.h"
#include "sim/base/yaml_writer.h"
#include "sim/world/platform_file.h"
#include "sim/world/presets.h"
#include "sim/world/sections/keys.h"
#include "sim/world/world_file.h"

namespace levelsim {
namespace {

// The file is built as a tree before it is emitted, so that a section which stays empty can be left out.
struct YamlValue {
  // A word is a keyword or an amount, which needs no quotes. Text is the user's.
  enum class Kind : std::uint8_t { word, text, list, inline_map, block_map };

  Kind kind = Kind::inline_map;
  std::string scalar, key;
  std::vector<YamlValue> children;

  YamlValue& put(std::string_view name, YamlValue value) {
    value.key = name;
    children.push_back(std::move(value));
    return *this;
  }
  void put_unless_empty(std::string_view name, YamlValue value) {
    if (!value.children.empty()) put(name, std::move(value));
  }
};

YamlValue yaml_word(std::string_view word) { return {YamlValue::Kind::word, std::string(word)}; }
YamlValue yaml_text(std::string_view text) { return {YamlValue::Kind::text, std::string(text)}; }
YamlValue yaml_block() { return {YamlValue::Kind::block_map}; }
YamlValue yaml_pair(std::string_view key, YamlValue value) { return YamlValue().put(key, std::move(value)); }

template <class Items, class Convert>
YamlValue yaml_list(const Items& items, Convert convert) {
  YamlValue list{YamlValue::Kind::list};
  for (const auto& item : items) list.children.push_back(convert(item));
  return list;
}

YamlValue yaml_of(bool flag) { return yaml_word(flag ? "true" : "false"); }
YamlValue yaml_of(int count) { return yaml_word(std::to_string(count)); }
YamlValue yaml_of(std::int64_t count) { return yaml_word(std::to_string(count)); }
YamlValue yaml_of(double number) { return yaml_word(fmt::format("{}", number + 0.0)); }
YamlValue yaml_of(Duration duration) { return yaml_word(exact_text(duration)); }
YamlValue yaml_of(Bytes bytes) { return yaml_word(bytes == Bytes{} ? "0B" : exact_text(bytes)); }
YamlValue yaml_of(Chance chance) {
  return yaml_of(static_cast<double>(chance.per_billion) / static_cast<double>(Chance::certain));
}
template <class Value>
YamlValue yaml_of(const std::optional<Value>& value) {
  return value ? yaml_of(*value) : yaml_word("none");
}

YamlValue rate_yaml(std::optional<Bytes> rate) { return yaml_word(rate ? exact_text(*rate) + "/s" : "none"); }

// A map of the members of `settings` that differ from those of `usual`.
template <class Settings>
class ChangedKeys {
 public:
  ChangedKeys(const Settings& settings, const Settings& usual) : settings_(settings), usual_(usual) {}

  template <class Value>
  ChangedKeys& add(std::string_view key, Value Settings::*member, bool always = false) {
    if (always || differs(member)) map.put(key, yaml_of(settings_.*member));
    return *this;
  }
  template <class Enum>
  ChangedKeys& add_word(std::string_view key, Enum Settings::*member,
                        std::span<const std::string_view> words) {
    if (differs(member)) map.put(key, yaml_word(words[static_cast<std::size_t>(settings_.*member)]));
    return *this;
  }
  ChangedKeys& add_flags(std::span<const FlagKey<Settings>> keys) {
    for (const FlagKey<Settings>& row : keys) add(row.key, row.flag);
    return *this;
  }
  template <class Value>
  bool differs(Value Settings::*member) const {
    return !(settings_.*member == usual_.*member);
  }

  YamlValue map;

 private:
  const Settings& settings_;
  Settings usual_;
};

template <class Settings>
ChangedKeys<Settings> changed_from_default(const Settings& settings) {
  return {settings, Settings()};
}

// Geometry.

YamlValue point_yaml(Point point, bool is_flat) {
  const std::array<double, 3> axes{point.x, point.y, point.z};
  return yaml_list(std::span(axes).first(is_flat ? 2 : 3), [](double value) { return yaml_of(value); });
}

YamlValue points_yaml(std::span<const Point> points, bool are_flat) {
  return yaml_pair("points", yaml_list(points, [&](Point point) { return point_yaml(point, are_flat); }));
}

YamlValue box_yaml(const Box& box) {
  return yaml_pair("min", point_yaml(box.min, box.is_flat())).put("max", point_yaml(box.max, box.is_flat()));
}

// Nothing if two of the planes are parallel, or all three meet in a line.
std::optional<Point> meeting_point(const Convex::Face& a, const Convex::Face& b, const Convex::Face& c) {
  const auto across = [](Point u, Point v) {
    return Point{u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
  };
  const double determinant = dot(a.normal, across(b.normal, c.normal));
  if (std::abs(determinant) < 1e-9) return std::nullopt;
  return (across(b.normal, c.normal) * a.distance + across(c.normal, a.normal) * b.distance +
          across(a.normal, b.normal) * c.distance) *
         (1 / determinant);
}

// The model keeps a convex shape's faces, and a file gives its corners.
std::vector<Point> corners_of(const Convex& convex) {
  const bool is_flat = convex.bounds.is_flat();
  Point diagonal = convex.bounds.max - convex.bounds.min;
  if (is_flat) diagonal.z = 0;
  const double tolerance = 1e-7 * length(diagonal) + 1e-13 * length(convex.bounds.centre());
  const std::vector<Convex::Face>& faces = convex.faces;
  std::vector<Point> corners;
  const auto add = [&](std::optional<Point> point) {
    const auto excludes = [&](const Convex::Face& face) {
      return dot(face.normal, *point) > face.distance + tolerance;
    };
    const auto is_same = [&](Point corner) { return length(corner - *point) <= 10 * tolerance; };
    if (point && std::ranges::none_of(faces, excludes) && std::ranges::none_of(corners, is_same))
      corners.push_back(*point);
  };
  for (std::size_t i = 0; i < faces.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (is_flat) add(meeting_point(faces[i], faces[j], {.normal = {0, 0, 1}}));
      for (std::size_t k = 0; !is_flat && k < j; ++k) add(meeting_point(faces[i], faces[j], faces[k]));
    }
  }
  return corners;
}

void put_shape(YamlValue& map, const Box& box) { map.put("box", box_yaml(box)); }

void put_shape(YamlValue& map, const Round& round) {
  map.put("sphere", yaml_pair("centre", point_yaml(round.core.centre(), round.core.is_flat()))
                        .put("radius", yaml_of(round.radius)));
}

void put_shape(YamlValue& map, const Convex& convex) {
  map.put("convex", points_yaml(corners_of(convex), convex.bounds.is_flat()));
}

void put_shape(YamlValue& map, const Polygon& polygon) {
  YamlValue outline = points_yaml(polygon.corners, true);
  if (std::isfinite(polygon.bottom)) outline.put("bottom", yaml_of(polygon.bottom));
  if (std::isfinite(polygon.top)) outline.put("top", yaml_of(polygon.top));
  map.put("polygon", std::move(outline));
}

YamlValue with_shape(YamlValue map, const Shape& shape) {
  std::visit([&](const auto& kind) { put_shape(map, kind); }, shape);
  return map;
}

// The engine, streaming and the other settings.

// `preset: NAME` with nothing beside it is written as the bare name.
YamlValue over_preset(std::string_view preset, std::string_view name, YamlValue changes) {
  if (changes.children.empty() && name == preset) return yaml_word(preset);
  YamlValue map = yaml_pair("preset", yaml_word(preset));
  if (name != preset) map.put("name", yaml_text(name));
  map.children.insert(map.children.end(), changes.children.begin(), changes.children.end());
  return map;
}

YamlValue engine_yaml(const EngineRules& rules, const EngineRules& usual) {
  return over_preset(usual.name, rules.name,
                     ChangedKeys(rules, usual)
                         .add_flags(engine_flag_keys)
                         .add_word("garbage", &EngineRules::garbage, garbage_words)
                         .add("load_budget", &EngineRules::load_budget)
                         .map);
}

YamlValue slicing_yaml(const Slicing& slicing, const Slicing& inherited) {
  if (slicing.mode == Slicing::Mode::all_at_once) return yaml_word("all_at_once");
  if (slicing.mode == Slicing::Mode::per_frame) return yaml_pair("per_frame", yaml_of(slicing.per_frame));
  return ChangedKeys(slicing, inherited)
      .add("budget", &Slicing::budget, true)
      .add("batch", &Slicing::batch)
      .map;
}

YamlValue hysteresis_yaml(const Hysteresis& unload) {
  return yaml_pair(unload.form == Hysteresis::Form::after ? "after" : "min_interval", yaml_of(unload.time));
}

template <class Distance>
YamlValue reach_yaml(const Reach<Distance>& reach) {
  return yaml_pair("load", yaml_of(reach.load)).put("activate", yaml_of(reach.activate));
}

YamlValue all_streaming_yaml(const StreamingSettings& streaming, const StreamingSettings& inherited) {
  return yaml_block()
      .put("activation", slicing_yaml(streaming.activation, inherited.activation))
      .put("teardown", streaming.teardown
                           ? slicing_yaml(*streaming.teardown, inherited.teardown.value_or(Slicing{}))
                           : yaml_word("shared"))
      .put("collider_group", yaml_of(streaming.collider_group))
      .put("neighbours", reach_yaml(streaming.neighbours))
      .put("radius", reach_yaml(streaming.radius))
      .put("unload", hysteresis_yaml(streaming.unload))
      .put("load_everything", yaml_of(streaming.load_everything))
      .put("retries", yaml_of(streaming.retries))
      .put("sweep", changed_from_default(streaming.sweep)
                        .add("after_unload", &SweepPolicy::after_unload)
                        .add("every", &SweepPolicy::every)
                        .add("quiet", &SweepPolicy::quiet)
                        .add("pressure", &SweepPolicy::pressure)
                        .map);
}

bool is_same_yaml(const YamlValue& a, const YamlValue& b) {
  return a.key == b.key && a.scalar == b.scalar && std::ranges::equal(a.children, b.children, is_same_yaml);
}

YamlValue streaming_yaml(const StreamingSettings& streaming, const StreamingSettings& usual) {
  YamlValue map = all_streaming_yaml(streaming, usual);
  const YamlValue usual_map = all_streaming_yaml(usual, usual);
  std::erase_if(map.children, [&](const YamlValue& entry) {
    return std::ranges::any_of(usual_map.children,
                               [&](const YamlValue& other) { return is_same_yaml(entry, other); });
  });
  return map;
}

// A figure that a file states is not assumed, so the assumed ones have to come from the preset.
bool gives_assumed_figures(const Platform& preset, const Platform& platform) {
  const auto gives_cost = [&](const CostKey& row) {
    return row.is_extra || !platform.assumed[row.work] || platform.costs.*row.cost == preset.costs.*row.cost;
  };
  const bool gives_disk =
      platform.disk.latency == preset.disk.latency || platform.disk.bandwidth == preset.disk.bandwidth;
  return std::ranges::all_of(cost_keys, gives_cost) && (gives_disk || !platform.assumed[WorkKind::stall]) &&
         (platform.frame.base == preset.frame.base || !platform.assumed[WorkKind::base]);
}

Platform preset_under(const Platform& platform) {
  std::vector<std::string_view> names = preset_names(PresetKind::platform);
  names.insert(names.begin(), {platform.name, default_platform});
  for (const std::string_view name : names) {
    if (!find_preset(PresetKind::platform, name)) continue;
    Platform preset = read_platform(std::string(name), {});
    if (gives_assumed_figures(preset, platform)) return preset;
  }
  return read_platform(std::string(default_platform), {});
}

YamlValue disk_yaml(const DiskSpec& disk, const DiskSpec& usual, bool is_stated) {
  ChangedKeys keys(disk, usual);
  keys.add("latency", &DiskSpec::latency, is_stated)
      .add("queue_depth", &DiskSpec::queue_depth)
      .add("jitter", &DiskSpec::jitter)
      .add("tail_chance", &DiskSpec::tail_chance)
      .add("tail", &DiskSpec::tail)
      .add("compression", &DiskSpec::compression);
  if (is_stated || keys.differs(&DiskSpec::bandwidth)) keys.map.put("bandwidth", rate_yaml(disk.bandwidth));
  if (keys.differs(&DiskSpec::decompression)) keys.map.put("decompression", rate_yaml(disk.decompression));
  return keys.map;
}

YamlValue inline_platform_yaml(const Platform& platform) {
  const Platform preset = preset_under(platform);
  YamlValue map = ChangedKeys(platform, preset).add("memory", &Platform::memory).map;
  map.put_unless_empty("frame", ChangedKeys(platform.frame, preset.frame)
                                    .add("rate", &FrameSpec::rate)
                                    .add("base", &FrameSpec::base, !platform.assumed[WorkKind::base])
                                    .add("spread", &FrameSpec::spread)
                                    .add("vsync", &FrameSpec::vsync)
                                    .map);
  map.put_unless_empty("disk", disk_yaml(platform.disk, preset.disk, !platform.assumed[WorkKind::stall]));
  ChangedKeys costs(platform.costs, preset.costs);
  for (const CostKey& row : cost_keys)
    costs.add(row.key, row.cost, !row.is_extra && !platform.assumed[row.work]);
  map.put_unless_empty("costs",
                       costs.add("doubles_at", &Costs::doubles_at).add("regrow_at", &Costs::regrow_at).map);
  return over_preset(preset.name, platform.name, std::move(map));
}

YamlValue players_yaml(const PlayerSettings& players) {
  YamlValue map = changed_from_default(players)
                      .add("speed", &PlayerSettings::speed, true)
                      .add("sprint", &PlayerSettings::sprint)
                      .add("look", &PlayerSettings::look)
                      .add("count", &PlayerSettings::count)
                      .map;
  if (players.viewpoint != Point{}) map.put("viewpoint", point_yaml(players.viewpoint, false));
  return map;
}

YamlValue checks_yaml(const CheckSettings& checks) {
  YamlValue map = changed_from_default(checks)
                      .add("settle_limit", &CheckSettings::settle_limit)
                      .add("load_time", &CheckSettings::load_time)
                      .map;
  map.put_unless_empty("thrash", changed_from_default(checks)
                                     .add("loads", &CheckSettings::thrash_loads)
                                     .add("within", &CheckSettings::thrash_window)
                                     .map);
  return map;
}

void put_settings(YamlValue& root, const WorldFile& file) {
  const World& world = file.world;
  World usual;
  usual.assets = world.assets;
  use_engine_defaults(world.engine.name, usual);
  YamlValue engine = engine_yaml(world.engine, usual.engine);
  root.put("engine", engine.scalar == EngineRules().name ? YamlValue() : std::move(engine))
      .put("platform", inline_platform_yaml(file.platform))
      .put("streaming", streaming_yaml(world.streaming, usual.streaming))
      .put("players", players_yaml(file.players))
      .put("layout", changed_from_default(file.layout)
                         .add("y_down", &Layout::y_down)
                         .add("assumed", &Layout::assumed)
                         .map)
      .put("flow", changed_from_default(world.flow)
                       .add("timeout", &FlowSettings::timeout)
                       .add_word("on_timeout", &FlowSettings::on_timeout, on_timeout_words)
                       .add_word("overlap", &FlowSettings::overlap, overlap_words)
                       .add("post_pause", &FlowSettings::post_pause)
                       .add("reset_per_frame", &FlowSettings::reset_per_frame)
                       .add("loading_screen", &FlowSettings::loading_screen)
                       .map)
      .put("placement", changed_from_default(world.placement)
                            .add_word("direction", &PlacementSettings::direction, direction_words)
                            .add("padding", &PlacementSettings::padding)
                            .map)
      .put("saves", changed_from_default(world.saves).add("keep", &SaveSettings::keep).map)
      .put("checks", checks_yaml(file.checks))
      .put("network", changed_from_default(file.network)
                          .add("latency", &NetworkSettings::latency)
                          .add("jitter", &NetworkSettings::jitter)
                          .add("loss", &NetworkSettings::loss)
                          .add("resend", &NetworkSettings::resend)
                          .add("keep_alive", &NetworkSettings::keep_alive)
                          .add("timeout", &NetworkSettings::timeout)
                          .map)
      .put("guards", changed_from_default(world.guards).add_flags(guard_keys).map);
}

// Scenes and all that refers to them.
class ContentWriter {
 public:
  explicit ContentWriter(const WorldFile& file) : file_(file), world_(file.world) {}

  void put_content(YamlValue& root) const {
    YamlValue scenes = section_of(world_.scenes);
    for (const Level& level : world_.levels) {
      if (const SceneId extra = asset_sublevel_of(level)) scenes.children[extra.index()].key.clear();
    }
    std::erase_if(scenes.children, [](const YamlValue& scene) { return scene.key.empty(); });
    root.put("scenes", std::move(scenes))
        .put("assets", section_of(world_.assets))
        .put("volumes", section_of(world_.volumes))
        .put("switchers", section_of(world_.switchers))
        .put("portals", section_of(world_.portals))
        .put("levels", section_of(world_.levels))
        .put("objects", section_of(world_.objects))
        .put("participants", section_of(file_.participants));
  }

 private:
  template <class Things>
  YamlValue section_of(const Things& things) const {
    YamlValue section = yaml_block();
    for (const auto& thing : things) section.put(thing.name, entry_of(thing));
    return section;
  }

  template <class Key, class Thing>
  static YamlValue names_yaml(const std::vector<Key>& ids, const Table<Key, Thing>& things) {
    return yaml_list(ids, [&](Key id) { return yaml_text(things[id].name); });
  }
  YamlValue scene_name(SceneId scene) const { return yaml_text(world_.scenes[scene].name); }
  void put_space(YamlValue& map, SpaceId space, SpaceId usual) const {
    if (space != usual) map.put("space", yaml_text(world_.spaces[space].name));
  }

  // The reader makes this sublevel from the level's `announces`, so the file does not list it.
  SceneId asset_sublevel_of(const Level& level) const {
    const Announcement* assets = find_announcement(level, "assets");
    const bool has_one = assets != nullptr && !assets->values.empty() && !level.sublevels.empty() &&
                         world_.scenes[level.sublevels.back()].name == asset_sublevel_name(level);
    return has_one ? level.sublevels.back() : SceneId();
  }

  template <class Stored>
  static YamlValue with_size(YamlValue map, const Stored& stored) {
    map.put("size", yaml_of(stored.size));
    if (stored.memory != stored.size) map.put("memory", yaml_of(stored.memory));
    return map;
  }

  static YamlValue entry_of(const Asset& asset) { return with_size({}, asset); }

  YamlValue entry_of(const Scene& scene) const {
    YamlValue map = yaml_block();
    put_space(map, scene.space, scene.level ? world_.levels[scene.level].space : open_world);
    if (scene.bounds) map.put("bounds", box_yaml(*scene.bounds));
    ChangedKeys counts = changed_from_default(scene.counts);
    counts.map = with_size(std::move(map), scene);
    counts.add("objects", &Counts::objects)
        .add("scripts", &Counts::scripts)
        .add("colliders", &Counts::colliders)
        .add("bodies", &Counts::bodies);
    ChangedKeys keys = changed_from_default(scene);
    keys.map = std::move(counts.map);
    keys.add("persistent", &Scene::persistent)
        .add("sliced", &Scene::sliced)
        .add("blocking", &Scene::blocking);
    if (scene.unload) keys.map.put("unload", hysteresis_yaml(*scene.unload));
    keys.map.put_unless_empty("neighbours", names_yaml(scene.neighbours, world_.scenes));
    keys.map.put_unless_empty("assets", names_yaml(scene.assets, world_.assets));
    return std::move(keys.map);
  }

  YamlValue entry_of(const Volume& volume) const {
    ChangedKeys keys = changed_from_default(volume);
    keys.map = with_shape(yaml_block().put("scenes", names_yaml(volume.scenes, world_.scenes)), volume.shape);
    put_space(keys.map, volume.space, world_.scenes[volume.scenes.front()].space);
    return keys.add_word("usage", &Volume::usage, usage_words)
        .add("enabled", &Volume::enabled)
        .add("preview_only", &Volume::preview_only)
        .map;
  }

  YamlValue entry_of(const Switcher& switcher) const {
    YamlValue map = yaml_block().put("scene", scene_name(switcher.scene));
    put_space(map, switcher.space, world_.scenes[switcher.scene].space);
    return map.put("gate1", with_shape({}, switcher.gates[0]))
        .put("gate2", with_shape({}, switcher.gates[1]));
  }

  YamlValue entry_of(const Portal& portal) const {
    const auto end_yaml = [&](const Portal::End& end) {
      const bool is_flat = end.at.z == 0 && world_.scenes[end.scene].bounds.value_or(Box{}).is_flat();
      return yaml_pair("scene", scene_name(end.scene)).put("at", point_yaml(end.at, is_flat));
    };
    return yaml_pair("from", end_yaml(portal.ends[0])).put("to", end_yaml(portal.ends[1]));
  }

  void put_ways_out(YamlValue& map, LevelId level) const {
    YamlValue exits = yaml_block(), directions;
    for (const LevelExit& exit : file_.exits) {
      if (exit.from == level)
        exits.put(exit.name, with_shape(yaml_pair("to", yaml_text(world_.levels[exit.to].name)), exit.shape));
    }
    for (const TransitionDirection& way : world_.directions) {
      if (way.from == level)
        directions.put(world_.levels[way.to].name,
                       yaml_word(direction_words[static_cast<std::size_t>(way.direction)]));
    }
    map.put_unless_empty("exits", std::move(exits));
    map.put_unless_empty("directions", std::move(directions));
  }

  YamlValue entry_of(const Level& level) const {
    YamlValue map = yaml_block().put("scene", scene_name(level.scene)), announces;
    std::vector<SceneId> sublevels = level.sublevels;
    std::erase(sublevels, asset_sublevel_of(level));
    map.put_unless_empty("sublevels", names_yaml(sublevels, world_.scenes));
    if (level.together) map.put("together", yaml_of(true));
    map.put_unless_empty("next", names_yaml(level.next, world_.levels));
    const LevelId id = world_.spaces[level.space].level;
    put_ways_out(map, id);
    if (const auto own = std::ranges::find(world_.paddings, id, &LevelPadding::level);
        own != world_.paddings.end())
      map.put("padding", yaml_of(own->padding));
    if (level.gameplay_bounds) map.put("gameplay_bounds", box_yaml(*level.gameplay_bounds));
    for (const Announcement& announced : level.announces) {
      if (announced.key == "sublevels") continue;
      announces.put(announced.key, announced.is_list ? yaml_list(announced.values, yaml_text)
                                                     : yaml_text(announced.values.front()));
    }
    map.put_unless_empty("announces", std::move(announces));
    return map;
  }

  YamlValue entry_of(const PersistentObject& object) const {
    return yaml_pair("scene", scene_name(object.origin));
  }

  YamlValue entry_of(const DeclaredParticipant& participant) const {
    YamlValue phases;
    for (const Phase phase : all_of<Phase>()) {
      const std::optional<DeclaredParticipant::Takes>& takes = participant.phases[phase];
      if (!takes) continue;
      phases.put(name_of(phase), takes->least == takes->most
                                     ? yaml_of(takes->least)
                                     : yaml_list(std::array{takes->least, takes->most},
                                                 [](Duration time) { return yaml_of(time); }));
    }
    YamlValue map = yaml_block().put("phases", std::move(phases));
    if (participant.owner) map.put("scene", scene_name(participant.owner));
    map.put_unless_empty("tags", yaml_list(participant.tags, yaml_text));
    if (participant.game_clock) map.put("clock", yaml_word("game"));
    return map;
  }

  const WorldFile& file_;
  const World& world_;
};

// `path` is the keys that lead to `value`.
void emit_yaml(YAML::Emitter& out, const YamlValue& value, std::vector<std::string>& path,
               const WorldComments& comments) {
  if (value.kind == YamlValue::Kind::word) {
    out << value.scalar;
  } else if (value.kind == YamlValue::Kind::text) {
    out << YamlText{value.scalar};
  } else if (value.kind == YamlValue::Kind::list) {
    out << YAML::Flow << YAML::BeginSeq;
    for (const YamlValue& item : value.children) emit_yaml(out, item, path, {});
    out << YAML::EndSeq;
  } else {
    const bool is_block = value.kind == YamlValue::Kind::block_map;
    out << (is_block ? YAML::Block : YAML::Flow) << YAML::BeginMap;
    for (const YamlValue& entry : value.children) {
      path.push_back(entry.key);
      emit_yaml(out << YAML::Key << YamlText{entry.key} << YAML::Value, entry, path, comments);
      const auto remark = comments.after_value.find(path);
      if (is_block && remark != comments.after_value.end()) out << YAML::Comment(printable(remark->second));
      path.pop_back();
    }
    out << YAML::EndMap;
  }
}

}  // namespace

std::string world_yaml(const WorldFile& file, const WorldComments& comments) {
  const World& world = file.world;
  const LevelId start_level = world.start_level();
  // `start` prefers a level to a scene of the same name, and refuses a level's name that an outside scene
  // has.
  const bool is_level_name =
      std::ranges::count(world.levels, world.scenes[world.start].name, &Level::name) > 0;
  YamlValue root =
      yaml_pair("start", yaml_text(start_level && is_level_name ? world.levels[start_level].name
                                                                : world.scenes[world.start].name));
  put_settings(root, file);
  ContentWriter(file).put_content(root);

  std::string text;
  for (const std::string& line : comments.heading) text += yaml_comment_line(line);
  text += "format: 1\n";
  for (YamlValue& section : root.children) {
    std::string part;
    if (const auto lines = comments.above_section.find(section.key); lines != comments.above_section.end()) {
      for (const std::string& line : lines->second) part += yaml_comment_line(line);
    }
    if (!section.scalar.empty() || !section.children.empty()) {
      YamlValue holder = yaml_block();
      holder.children.push_back(std::move(section));
      YAML::Emitter out;
      std::vector<std::string> path;
      emit_yaml(out, holder, path, comments);
      part += emitted_text(out);
    }
    if (!part.empty()) text += "\n" + part;
  }
  return text;
}

}  // namespace levelsim
