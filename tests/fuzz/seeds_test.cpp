#include <gtest/gtest.h>

#include "bundle.h"
#include "mutation.h"
#include "sim/base/text_file.h"
#include "targets.h"

namespace levelsim::fuzz {
namespace {

// A seed that is refused would leave the fuzzer at the parser's door.
TEST(FuzzTargets, AcceptTheirSeeds) {
  for (const Target& target : targets()) {
    const std::vector<std::string> seeds = seeds_of(target);
    EXPECT_FALSE(seeds.empty()) << target.name;
    for (const std::string& seed : seeds) {
      EXPECT_NO_THROW(target.attempt(seed)) << target.name << ": " << seed.substr(0, 100);
    }
  }
}

TEST(FuzzTargets, RefuseNonsense) {
  for (const Target& target : targets()) EXPECT_THROW(target.attempt("{[\xFF"), InputError) << target.name;
}

TEST(FuzzMutation, ChangesTheTextButNotItsPunctuation) {
  const std::string line = "a: [b, 7]";
  int changed = 0;
  for (unsigned seed = 1; seed <= 100; ++seed) {
    std::string text = line;
    mutate_text(text, seed);
    changed += text != line ? 1 : 0;
    EXPECT_TRUE(text.empty() || (text.find(": [") != std::string::npos && text.ends_with(']'))) << text;
  }
  EXPECT_GT(changed, 50);
}

TEST(FuzzBundle, WritesEachFileAndNoneOutsideItsFolder) {
  const Bundle bundle("one\n--> a/b\ntwo\n--> c", "first");
  const std::filesystem::path folder = std::filesystem::path(bundle.first_path()).parent_path();
  EXPECT_EQ(read_text_file(folder / "first"), "one\n");
  EXPECT_EQ(read_text_file(folder / "a/b"), "two\n");
  EXPECT_EQ(read_text_file(folder / "c"), "");
  for (const char* name : {"../x", "/x", ""})
    EXPECT_THROW(Bundle(std::string("--> ") + name, "f"), InputError);
}

}  // namespace
}  // namespace levelsim::fuzz
