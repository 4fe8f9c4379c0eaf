#include "sim/world/platform_file.h"

#include "levelsim/counts.h"
#include "sim/base/text.h"
#include "sim/world/fields.h"
#include "sim/world/presets.h"

namespace levelsim {
namespace {

// Starts from a platform's furthest base, and lays each description over the one that it is based on.
class PlatformReader {
 public:
  explicit PlatformReader(std::vector<std::string>& sources) : chain_(sources) {}

  Platform read(const Node& node) {
    if (node.is_map()) {
      apply(node, false);
    } else {
      apply_named(node);
    }
    assume_missing_sections();
    platform_.assumed[WorkKind::restore] = platform_.assumed[WorkKind::reset];
    platform_.assumed[WorkKind::stall] = latency_assumed_ || bandwidth_assumed_;
    return platform_;
  }

 private:
  // Nothing is infinitely fast: a section that is left out is the default preset's.
  void assume_missing_sections() {
    if (has_disk_ && has_costs_) return;
    const Node defaults = find_preset(PresetKind::platform, default_platform).value().document();
    if (!has_disk_) apply_disk(*defaults.find("disk"), /*assumed=*/true);
    if (!has_costs_) apply_costs(*defaults.find("costs"), /*assumed=*/true);
  }

  void apply_named(const Node& node) {
    const std::string& name = as_name(node);
    if (const std::optional<Preset> preset = find_preset(PresetKind::platform, name)) {
      platform_.name = preset->name;
      return apply(preset->document(), true);
    }
    if (name.find_first_of("./") == std::string::npos && !is_existing_path(as_path(node))) {
      throw InputError(node.where(), "unknown platform '" + name + "'" +
                                         suggestion(name, preset_names(PresetKind::platform)));
    }
    const Node file = chain_.follow(node);
    check_format(file, 1, "a platform file");
    apply(file, false);
    // So that a figure laid over this file leaves the rest of its section as the file alone has it.
    assume_missing_sections();
    if (file.find("name") != nullptr) return;
    const std::string file_name = name.substr(name.find_last_of("/\\") + 1);
    platform_.name = file_name.substr(0, file_name.rfind('.'));
  }

  void apply(const Node& node, bool assumed) {
    const Fields fields(node,
                        {"format", "preset", "name", "frame", "disk", "memory", "costs", "scene_costs"});
    if (fields.find("format") != nullptr) check_format(node, 1, "a platform file");
    if (const Node* base = fields.find("preset")) apply_named(*base);
    fields.read("name", platform_.name, as_name);
    if (const Node* frame = fields.find("frame")) apply_frame(*frame, assumed);
    if (const Node* disk = fields.find("disk")) apply_disk(*disk, assumed);
    if (const Node* costs = fields.find("costs")) apply_costs(*costs, assumed);
    for (const Node& scene : fields.entries("scene_costs")) apply_scene_costs(scene);
    fields.read_or_none("memory", platform_.memory, as_bytes);
    if (platform_.memory == Bytes{0})
      fields.require("memory").fail("the memory limit cannot be zero; write `none` for no limit");
  }

  void apply_frame(const Node& node, bool assumed) {
    const Fields fields(node, {"rate", "base", "vsync", "spread"});
    fields.read("rate", platform_.frame.rate, as_count, 1, 1000);
    fields.read("base", platform_.frame.base, as_duration, 0s, Costs::max_cost);
    fields.read("spread", platform_.frame.spread, as_duration, 0s, Costs::max_cost);
    fields.read("vsync", platform_.frame.vsync, as_flag);
    if (fields.find("base") != nullptr) platform_.assumed[WorkKind::base] = assumed;
  }

  void apply_disk(const Node& node, bool assumed) {
    const Fields fields(node, {"latency", "bandwidth", "queue_depth", "jitter", "tail_chance", "tail",
                               "decompression", "compression"});
    has_disk_ = has_disk_ || !node.children.empty();
    DiskSpec& disk = platform_.disk;
    fields.read("latency", disk.latency, as_duration, 0s, 1h);
    fields.read_or_none("bandwidth", disk.bandwidth, as_bandwidth);
    fields.read("queue_depth", disk.queue_depth, as_count, 1, 1024);
    fields.read("jitter", disk.jitter, as_duration, 0s, 1h);
    fields.read("tail_chance", disk.tail_chance, as_chance);
    fields.read("tail", disk.tail, as_duration, 0s, 1h);
    fields.read_or_none("decompression", disk.decompression, as_bandwidth);
    fields.read("compression", disk.compression, as_number, 1, 1000);
    if (fields.find("latency") != nullptr) latency_assumed_ = assumed;
    if (fields.find("bandwidth") != nullptr) bandwidth_assumed_ = assumed;
  }

  void apply_costs(const Node& node, bool assumed) {
    std::vector<std::string_view> keys{"doubles_at", "regrow_at"};
    for (const CostKey& row : cost_keys) keys.push_back(row.key);
    const Fields fields(node, keys);
    has_costs_ = has_costs_ || !node.children.empty();
    fields.read("doubles_at", platform_.costs.doubles_at, as_count, 0, Counts::max_count);
    fields.read("regrow_at", platform_.costs.regrow_at, as_count, 1, Counts::max_count);
    for (const CostKey& row : cost_keys) {
      fields.read(row.key, platform_.costs.*row.cost, as_duration, 0s, Costs::max_cost);
      if (fields.find(row.key) != nullptr && !row.is_extra) platform_.assumed[row.work] = assumed;
    }
  }

  void apply_scene_costs(const Node& node) {
    const Fields fields(node, {"load", "add", "free"});
    SceneCosts& costs = platform_.scenes[key_as_name(node)];
    fields.read("load", costs.load, as_duration, 0s, 1h);
    fields.read("add", costs.add, as_duration, 0s, 1h);
    fields.read("free", costs.free, as_duration, 0s, 1h);
  }

  FileChain chain_;
  Platform platform_{.name = "custom"};
  bool has_disk_ = false, has_costs_ = false;
  bool latency_assumed_ = false, bandwidth_assumed_ = false;
};

}  // namespace

Platform read_platform(const std::string& name_or_file, const Location& where) {
  std::vector<std::string> sources;
  return read_platform(name_or_file, where, sources);
}

Platform read_platform(const std::string& name_or_file, const Location& where,
                       std::vector<std::string>& sources) {
  const Node node{.kind = Node::Kind::scalar,
                  .line = where.line,
                  .key = "platform",
                  .text = name_or_file,
                  .origin = std::make_shared<const Origin>(Origin{.name = where.file})};
  return read_platform(node, sources);
}

Platform read_platform(const Node& node, std::vector<std::string>& sources) {
  return PlatformReader(sources).read(node);
}

}  // namespace levelsim
