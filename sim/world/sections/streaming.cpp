// Reads a world's engine and how it streams.

#include "sim/world/sections/readers.h"

#include "sim/base/text.h"
#include "sim/world/presets.h"
#include "sim/world/sections/keys.h"

namespace levelsim {
namespace {

// An engine's batch stays unless the world gives its own.
Slicing as_slicing(const Node& node, Slicing inherited) {
  if (is_word(node, "all_at_once")) return {};
  if (!node.is_map()) node.fail("expected all_at_once, {per_frame: 500} or {budget: 4ms}");
  const Fields fields(node, {"per_frame", "budget", "batch"});
  const Node* batch = fields.find("batch");
  fields.read("batch", inherited.batch, as_count, 1, Counts::max_count);
  if (batch != nullptr && node.children.size() == 1 && inherited.mode == Slicing::Mode::budget)
    return inherited;
  const Node& limit = fields.require_one_of({"per_frame", "budget"});
  if (limit.key == "budget") {
    return {.mode = Slicing::Mode::budget, .budget = as_duration(limit, 1ns, 1h), .batch = inherited.batch};
  }
  if (batch != nullptr && batch->origin->layer >= limit.origin->layer)
    batch->fail("`batch` can be used only together with `budget`");
  return {.mode = Slicing::Mode::per_frame, .per_frame = as_count(limit, 1, Counts::max_count)};
}

std::int64_t as_collider_group(const Node& node) {
  return is_word(node, "all_at_once") ? Counts::max_count : as_count(node, 0, Counts::max_count);
}

// With only `load`, `activate` is the same, up to `usual_activate`.
template <class Distance, class Convert>
Reach<Distance> as_reach(const Node& node, Distance usual_activate, Convert convert) {
  if (node.is_scalar()) return {convert(node), std::min(convert(node), usual_activate)};
  const Fields fields(node, {"load", "activate"});
  const Node *load = fields.find("load"), *activate = fields.find("activate");
  if (activate == nullptr) return {convert(fields.require("load")), std::min(convert(*load), usual_activate)};
  const Reach<Distance> reach{convert(load != nullptr ? *load : *activate), convert(*activate)};
  if (load != nullptr && reach.activate > reach.load) {
    const Node& blamed = load->origin->layer > activate->origin->layer ? *load : *activate;
    blamed.fail("`activate` (" + activate->text + ") cannot be more than `load` (" + load->text + ")");
  }
  return reach;
}

SweepPolicy as_sweep(const Node& node) {
  if (node.is_map()) {
    const Fields fields(node, {"after_unload", "every", "quiet", "pressure"});
    SweepPolicy policy;
    fields.read("after_unload", policy.after_unload, as_flag);
    fields.read_or_none("every", policy.every, as_duration, 1ms, max_duration);
    fields.read_or_none("quiet", policy.quiet, as_duration, 0s, max_duration);
    fields.read_or_none("pressure", policy.pressure, [](const Node& share) {
      return static_cast<double>(as_chance(share).per_billion) / static_cast<double>(Chance::certain);
    });
    return policy;
  }
  constexpr auto words =
      std::to_array<std::string_view>({"never", "after_unload", "quiet", "under_pressure"});
  constexpr std::array<SweepPolicy, words.size()> policies{
      {{}, {.after_unload = true}, {.quiet = 1s}, {.pressure = 0.8}}};
  return policies[as_choice(node, words)];
}

void apply_streaming(const Node& node, StreamingSettings& streaming) {
  const Fields fields(node, {"activation", "teardown", "collider_group", "unload", "neighbours", "radius",
                             "load_everything", "retries", "sweep"});
  fields.read("activation", streaming.activation, as_slicing, streaming.activation);
  if (const Node* teardown = fields.find("teardown")) {
    const Slicing inherited = streaming.teardown.value_or(Slicing{});
    streaming.teardown.reset();
    if (!is_word(*teardown, "shared")) streaming.teardown = as_slicing(*teardown, inherited);
  }
  fields.read("collider_group", streaming.collider_group, as_collider_group);
  fields.read("unload", streaming.unload, as_hysteresis);
  if (const Node* neighbours = fields.find("neighbours")) {
    streaming.neighbours = as_reach(*neighbours, streaming.neighbours.activate, [](const Node& steps) {
      return static_cast<int>(as_count(steps, 0, 1000));
    });
  }
  if (const Node* radius = fields.find("radius")) {
    streaming.radius = as_reach(*radius, max_coordinate,
                                [](const Node& distance) { return as_number(distance, 0, max_coordinate); });
  }
  fields.read("load_everything", streaming.load_everything, as_flag);
  fields.read("retries", streaming.retries, as_count, 0, 100);
  fields.read("sweep", streaming.sweep, as_sweep);
}

void apply_engine(const Node& node, World& world);

// An engine's preset is a piece of a world file: `engine` and `streaming`.
void apply_engine_preset(const Preset& preset, World& world) {
  const Node document = preset.document();
  const Fields fields(document, {"format", "engine", "streaming"});
  world.engine.name = preset.name;
  apply_engine(fields.require("engine"), world);
  if (const Node* streaming = fields.find("streaming")) apply_streaming(*streaming, world.streaming);
}

Preset as_engine_preset(const Node& node) {
  const std::string& name = as_name(node);
  if (const std::optional<Preset> preset = find_preset(PresetKind::engine, name)) return *preset;
  throw InputError(node.where(),
                   "unknown engine '" + name + "'" + suggestion(name, preset_names(PresetKind::engine)));
}

void apply_engine(const Node& node, World& world) {
  if (!node.is_map()) return apply_engine_preset(as_engine_preset(node), world);
  std::vector<std::string_view> keys{"preset", "name", "garbage", "load_budget"};
  for (const auto& row : engine_flag_keys) keys.push_back(row.key);
  const Fields fields(node, keys);
  if (const Node* preset = fields.find("preset")) apply_engine_preset(as_engine_preset(*preset), world);
  EngineRules& rules = world.engine;
  fields.read("name", rules.name, as_name);
  for (const auto& row : engine_flag_keys) fields.read(row.key, rules.*row.flag, as_flag);
  fields.read("garbage", rules.garbage, as_choice, garbage_words);
  fields.read_or_none("load_budget", rules.load_budget, as_duration, 1ns, 1h);
}

}  // namespace

Hysteresis as_hysteresis(const Node& node) {
  if (node.is_scalar()) return {Hysteresis::Form::after, as_duration(node)};
  const Node& time = Fields(node, {"after", "min_interval"}).require_one_of({"after", "min_interval"});
  return {time.key == "after" ? Hysteresis::Form::after : Hysteresis::Form::min_interval, as_duration(time)};
}

void use_engine_defaults(std::string_view engine, World& world) {
  world.engine = {};
  // Every engine but the generic one states its own policy.
  world.streaming = {.sweep = {.after_unload = !world.assets.empty()}};
  if (const std::optional<Preset> preset = find_preset(PresetKind::engine, engine))
    apply_engine_preset(*preset, world);
}

void read_engine_and_streaming(const Fields& root, World& world) {
  use_engine_defaults("", world);
  if (const Node* engine = root.find("engine")) apply_engine(*engine, world);
  if (const Node* streaming = root.find("streaming")) apply_streaming(*streaming, world.streaming);
}

}  // namespace levelsim
