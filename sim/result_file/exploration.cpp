#include "sim/result_file/parts.h"

namespace levelsim::result_file {
namespace {

PartlyTried as_partly_tried(const Node& node) {
  const Members members(node);
  return {members.text("stream"), members.text("label"), members.unsigned_number("tried"),
          members.unsigned_number("of")};
}

}  // namespace

Exploration as_exploration(const Node& node) {
  const Members members(node), bounds(members.require("bounds"));
  Exploration exploration{.bounds = {.runs = bounds.optional("runs", as_sum),
                                     .time = bounds.optional("time_us", as_microseconds),
                                     .depth = bounds.count("depth"),
                                     .width = bounds.count("width"),
                                     .max_faults = bounds.count("max_faults")},
                          .shuffle = bounds.flag("shuffle"),
                          .end = as_named<ExploreEnd>(members.require("ended")),
                          .runs = members.count("runs"),
                          .pruned = members.count("pruned"),
                          .reach = {.deepest = members.count("deepest"),
                                    .interruptions = members.count("interruptions"),
                                    .narrowed = members.list("narrowed", as_partly_tried),
                                    .open_choices = members.count("open_choices"),
                                    .first_open = members.optional("first_open", as_partly_tried)}};
  // To `explore` a fault is only on or off.
  for (const Node& item : bounds.items("faults"))
    exploration.faults[as_named<Fault>(item)] = {Chance::certain};
  for (const Node& item : bounds.items("interrupt")) exploration.interrupts[as_named<Interrupt>(item)] = true;
  for (const Node& item : bounds.items("held")) exploration.reach.held[as_named<Held>(item)] = true;
  return exploration;
}

}  // namespace levelsim::result_file
