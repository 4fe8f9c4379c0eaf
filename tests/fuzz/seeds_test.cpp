#include <gtest/gtest.h>

#include "bundle.h"
#include "sim/input/text_file.h"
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
