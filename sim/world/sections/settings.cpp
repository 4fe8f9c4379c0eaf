// Reads the settings of a world that are not about streaming.

#include "sim/world/sections/readers.h"

#include "sim/model/roaming.h"
#include "sim/world/sections/keys.h"

namespace levelsim {
namespace {

Guards as_guards(const Node& node) {
  std::vector<std::string_view> keys;
  keys.reserve(guard_keys.size());
  for (const auto& row : guard_keys) keys.push_back(row.key);
  const Fields fields(node, keys);
  Guards guards;
  for (const auto& row : guard_keys) fields.read(row.key, guards.*row.flag, as_flag);
  return guards;
}

FlowSettings as_flow(const Node& node) {
  const Fields fields(node, {"timeout", "on_timeout", "overlap", "post_pause", "reset_per_frame",
                             "loading_screen", "settle_limit"});
  FlowSettings flow;
  fields.read_or_none("timeout", flow.timeout, as_duration, 1ns, max_duration);
  fields.read("on_timeout", flow.on_timeout, as_choice, on_timeout_words);
  fields.read("overlap", flow.overlap, as_choice, overlap_words);
  fields.read("post_pause", flow.post_pause, as_duration, 0s, max_duration);
  fields.read("reset_per_frame", flow.reset_per_frame, as_count, 0, Counts::max_count);
  fields.read("loading_screen", flow.loading_screen, as_flag);
  return flow;
}

PlacementSettings as_placement(const Node& node) {
  const Fields fields(node, {"direction", "padding"});
  PlacementSettings placement;
  fields.read("direction", placement.direction, as_choice, direction_words);
  fields.read("padding", placement.padding, as_number, 0, max_coordinate);
  return placement;
}

SaveSettings as_saves(const Node& node) {
  SaveSettings saves;
  Fields(node, {"keep"}).read("keep", saves.keep, as_count, 0, 100);
  return saves;
}

PlayerSettings as_players(const Node& node) {
  constexpr double min_speed = 0.001;
  const Fields fields(node, {"speed", "sprint", "viewpoint", "look", "count"});
  PlayerSettings players;
  fields.read("speed", players.speed, as_number, min_speed, max_coordinate);
  fields.read_or_none("sprint", players.sprint, as_number, min_speed, max_coordinate);
  fields.read("viewpoint", players.viewpoint, as_point);
  fields.read("look", players.look, as_number, 0, max_coordinate);
  if (const Node* count = fields.find("count"))
    players.count = static_cast<int>(as_count(*count, 1, RoamOverrides::max_players));
  if (players.sprint && *players.sprint < players.speed) {
    // Raising the speed from outside the file may overtake the file's sprint.
    const Node *speed = fields.find("speed"), &sprint = fields.require("sprint");
    if (speed == nullptr || speed->origin->layer <= sprint.origin->layer)
      sprint.fail("this cannot be less than `speed`");
  }
  if (players.sprint <= players.speed) players.sprint.reset();
  return players;
}

CheckSettings as_checks(const Node& node) {
  CheckSettings checks;
  const Fields keys(node, {"settle_limit", "thrash", "load_time"});
  keys.read_or_none("load_time", checks.load_time, as_duration, 1ms, max_duration);
  if (const Node* thrash = keys.find("thrash")) {
    const Fields fields(*thrash, {"loads", "within"});
    fields.read("loads", checks.thrash_loads, as_count, 2, 1000);
    fields.read("within", checks.thrash_window, as_duration, 1ns, max_duration);
  }
  return checks;
}

Layout as_layout(const Node& node) {
  const Fields fields(node, {"y_down", "assumed"});
  Layout layout;
  fields.read("y_down", layout.y_down, as_flag);
  fields.read("assumed", layout.assumed, as_flag);
  return layout;
}

NetworkSettings as_network(const Node& node) {
  constexpr Duration longest = 1h;
  const Fields fields(node, {"latency", "jitter", "loss", "resend", "keep_alive", "timeout"});
  NetworkSettings network;
  fields.read("latency", network.latency, as_duration, 0s, longest);
  fields.read("jitter", network.jitter, as_duration, 0s, longest);
  fields.read("loss", network.loss, as_chance);
  fields.read("resend", network.resend, as_duration, 1ms, longest);
  fields.read("keep_alive", network.keep_alive, as_duration, 1ms, longest);
  fields.read_or_none("timeout", network.timeout, as_duration, 1ms, longest);
  if (network.timeout && *network.timeout <= network.keep_alive + network.jitter)
    node.fail("`timeout` must be longer than `keep_alive` and `jitter` together");
  return network;
}

const Node* find_settle_limit(const Fields& root) {
  const auto under = [&](std::string_view section) {
    const Node* node = root.find(section);
    return node != nullptr ? node->find("settle_limit") : nullptr;
  };
  return prevailing(std::array{under("checks"), under("flow"), root.find("settle_limit")});
}

}  // namespace

void read_settings(const Fields& root, WorldFile& file) {
  root.read("flow", file.world.flow, as_flow);
  root.read("placement", file.world.placement, as_placement);
  root.read("saves", file.world.saves, as_saves);
  root.read("guards", file.world.guards, as_guards);
  root.read("players", file.players, as_players);
  root.read("checks", file.checks, as_checks);
  root.read("network", file.network, as_network);
  root.read("layout", file.layout, as_layout);
  if (const Node* limit = find_settle_limit(root)) file.checks.settle_limit = as_duration(*limit, 1ms);
}

}  // namespace levelsim
