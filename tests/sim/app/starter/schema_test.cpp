// Walks the schema, and at each place asks the world's reader what it accepts there.

#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "sim/base/text_file.h"
#include "sim/world/presets.h"
#include "sim/world/world_file.h"
#include "tests/sim/app/starter/words.h"

namespace levelsim {
namespace {

// One of each thing that has a name, all called "a".
constexpr std::string_view one_of_each = R"(format: 1
start: b
platform: {}
assets: {a: {}}
scenes: {a: {}, b: {bounds: &box {min: [0, 0], max: [9, 9]}}, c: {bounds: *box}, d: {}}
volumes: {a: {scenes: b, box: *box}}
switchers: {a: {scene: c, gate1: {box: *box}, gate2: {box: *box}}}
portals: {a: {from: {scene: b, at: [0, 0]}, to: {scene: c, at: [0, 0]}}}
levels: {a: {scene: d, exits: {a: {to: a, box: *box}}}}
participants: {a: {phases: {boot: 1s}}}
objects: {a: {scene: a}}
)";

std::string complaint_about(const std::string& setting) {
  try {
    parse_world(one_of_each, "world.yaml", {.sets = {setting}});
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

// Every key that the reader knows is a string somewhere in its sources.
const Words& words_of_the_reader() {
  static const Words words = [] {
    Words all;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(LEVELSIM_ROOT "/sim/world")) {
      if (!entry.is_regular_file()) continue;
      const std::string text = read_text_file(entry.path());
      if (text.find("Fields") != std::string::npos) all.merge(quoted_words(text));
    }
    std::erase_if(all, [](const std::string& word) { return word.find('.') != std::string::npos; });
    return all;
  }();
  return words;
}

// The reader lists the keys of a small map. For a large one, every word is tried.
Words keys_accepted(const std::string& prefix, const Words& claimed) {
  const auto refuses = [&](const std::string& key) {
    return complaint_about(prefix + key + "=[[]]").find("unknown key '" + key + "'") != std::string::npos;
  };
  if (!refuses("zzzzzz")) return {};
  Words keys = choices_in(complaint_about(prefix + "zzzzzz=[[]]"));
  if (!keys.empty()) return keys;
  keys = words_of_the_reader();
  keys.insert(claimed.begin(), claimed.end());
  std::erase_if(keys, refuses);
  return keys;
}

class SchemaWalk {
 public:
  void visit(const Node& rule, const std::string& path) {
    Place place;
    gather(rule, place);
    const std::string prefix = path.empty() ? "" : path + ".";
    Words keys;
    for (const Node* property : place.properties) keys.insert(property->key);
    EXPECT_EQ(keys, keys_accepted(prefix, keys)) << "at '" << path << "'";
    if (const std::string complaint = complaint_about(path + "=zzzzzz");
        complaint.find("unknown value") != std::string::npos) {
      EXPECT_EQ(place.values, choices_in(complaint)) << "at '" << path << "'";
    }
    for (const Node* property : place.properties) {
      EXPECT_NE(property->find("description"), nullptr) << prefix << property->key;
      visit(*property, prefix + property->key);
    }
    if (place.entries != nullptr) visit(*place.entries, prefix + "a");
    ++places;
  }

  const Node schema = parse_document(starter_text(".levelsim/world.schema.json"), {.name = "schema"});
  int places = 0;

 private:
  struct Place {
    std::vector<const Node*> properties;
    const Node* entries = nullptr;  // the rule for each, in a map of names
    Words values;
  };

  void gather(const Node& rule, Place& place) const {
    for (const Node& part : rule.children) {
      if (part.key == "$ref")
        gather(*schema.find("definitions")->find(part.text.substr(part.text.rfind('/') + 1)), place);
      if (part.key == "additionalProperties" && part.is_map()) place.entries = &part;
      for (const Node& child : part.children) {
        if (part.key == "anyOf") gather(child, place);
        if (part.key == "properties") place.properties.push_back(&child);
        if (part.key == "enum" && !child.is_null()) place.values.insert(child.text);
      }
    }
  }
};

TEST(Schema, HasExactlyTheKeysAndWordsThatTheReaderAccepts) {
  ASSERT_EQ(complaint_about("start=b"), "");
  SchemaWalk walk;
  walk.visit(walk.schema, "");
  EXPECT_GT(walk.places, 200);
}

TEST(Schema, OffersEveryPreset) {
  const SchemaWalk walk;
  for (const PresetKind kind : {PresetKind::platform, PresetKind::engine}) {
    const Node& rule =
        *walk.schema.find("definitions")->find(kind == PresetKind::engine ? "engine" : "platform");
    std::vector<std::string_view> offered;
    for (const Node& name : rule.find("examples")->children) offered.push_back(name.text);
    EXPECT_EQ(offered, preset_names(kind));
  }
}

}  // namespace
}  // namespace levelsim
