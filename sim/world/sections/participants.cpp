#include <fmt/core.h>

#include <set>

#include "sim/model/names.h"
#include "sim/world/sections/keys.h"
#include "sim/world/sections/readers.h"

namespace levelsim {
namespace {

// A duration, or [shortest, longest].
DeclaredParticipant::Takes as_takes(const Node& node) {
  if (!node.is_list()) return {as_duration(node), as_duration(node)};
  if (node.children.size() != 2) node.fail("a range has two durations, as in [100ms, 2s]");
  const DeclaredParticipant::Takes takes{as_duration(node.children[0]), as_duration(node.children[1])};
  if (takes.most < takes.least) node.fail("give the shorter duration first");
  return takes;
}

void read_phases(const Node& node, DeclaredParticipant& participant) {
  std::vector<std::string_view> awaited;
  for (const Phase phase : all_of<Phase>()) {
    if (has_wait_list(phase)) awaited.push_back(name_of(phase));
  }
  const Fields phases(node, awaited);
  if (node.children.empty()) node.fail("name a phase and how long it takes, as in {transition.pre: 300ms}");
  for (const Phase phase : all_of<Phase>()) phases.read(name_of(phase), participant.phases[phase], as_takes);
}

DeclaredParticipant read_participant(const Node& entry, const WorldNames& names) {
  const Fields fields(entry, {"phases", "scene", "tags", "clock"});
  DeclaredParticipant participant{.name = key_as_name(entry)};
  if (entry.key == streaming_name || entry.key == scenario_name || entry.key == host_name)
    entry.fail(fmt::format("levelsim uses the name '{}' itself; give the participant another", entry.key));
  read_phases(fields.require("phases"), participant);
  if (const Node* scene = fields.find("scene")) participant.owner = resolve(names.scenes, *scene);
  for (const Node& tag : fields.items("tags")) participant.tags.push_back(as_name(tag));
  fields.read("clock", participant.game_clock, as_choice, clock_words);
  return participant;
}

}  // namespace

void read_participants(const Fields& root, const WorldNames& names, WorldFile& file) {
  std::set<std::string> tags;
  for (const Node& entry : root.entries("participants")) {
    const DeclaredParticipant& added = file.participants.emplace_back(read_participant(entry, names));
    tags.insert(added.tags.begin(), added.tags.end());
    if (tags.size() > 64) entry.fail("the participants have more than 64 different tags, which is the limit");
  }
}

}  // namespace levelsim
