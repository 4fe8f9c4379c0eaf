#include "sim/base/files.h"

#include <gtest/gtest.h>

#include "tests/support/scratch.h"

namespace levelsim {
namespace {

TEST(Paths, ARelativePathHoldsThroughALinkedFolder) {
  const Scratch scratch;
  const std::string world = scratch.write("worlds/w.yaml", "");
  scratch.write("deep/down/other", "");
  std::filesystem::create_directory_symlink(scratch.path() / "deep/down", scratch.path() / "link");
  EXPECT_EQ(path_relative_to_file(scratch.path() / "link/new.yaml", world), "../../worlds/w.yaml");
  EXPECT_EQ(path_relative_to_file(scratch.path() / "not/yet/new.yaml", world), "../../worlds/w.yaml");
}

TEST(Paths, ABareWordIsNotLeftToPassForAPreset) {
  EXPECT_EQ(path_as_seen_from("out.yaml", "ps4"), "./ps4");
  EXPECT_EQ(path_as_seen_from("out.yaml", "ps4.yaml"), "ps4.yaml");
}

}  // namespace
}  // namespace levelsim
