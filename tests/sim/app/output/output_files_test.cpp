#include "sim/app/output/output_files.h"

#include "tests/sim/app/refusal.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

class OutputFilesTest : public testing::Test {
 protected:
  std::string at(const std::string& name) const { return scratch.path() / name; }
  std::ptrdiff_t entries() const {
    return std::distance(std::filesystem::directory_iterator(scratch.path()), {});
  }

  Scratch scratch;
  OutputFiles files;
};

TEST_F(OutputFilesTest, NothingChangesWithoutACommit) {
  scratch.write("old", "before");
  {
    OutputFiles abandoned;
    abandoned.add(at("old"), "--json")->set_text("after");
    OutputFile* streamed = abandoned.add(at("new"), "--events");
    streamed->open();
    streamed->write("half");
  }
  EXPECT_EQ(scratch.read("old"), "before");
  EXPECT_EQ(entries(), 1);
}

TEST_F(OutputFilesTest, ACommitKeepsLinksAndPermissions) {
  const auto permissions = std::filesystem::perms(0640);
  std::filesystem::permissions(scratch.write("real", "before"), permissions);
  std::filesystem::create_symlink("real", at("link"));
  files.add(at("link"), "--json")->set_text("after");
  files.commit();
  EXPECT_EQ(scratch.read("real"), "after");
  EXPECT_TRUE(std::filesystem::is_symlink(at("link")));
  EXPECT_EQ(std::filesystem::status(at("real")).permissions(), permissions);
  EXPECT_EQ(entries(), 2);
}

TEST_F(OutputFilesTest, ADeviceIsWrittenDirectlyAndItsFailureLeavesNoFile) {
  files.add(at("file"), "--json")->set_text("text");
  OutputFile* full = files.add("/dev/full", "--junit");
  ASSERT_TRUE(full->is_direct());
  full->set_text("text");
  EXPECT_THAT([&] { files.commit(); }, is_refused_with("--junit: cannot write '/dev/full'"));
  EXPECT_FALSE(std::filesystem::exists(at("file")));
}

TEST_F(OutputFilesTest, WhatCannotWorkIsRefusedAtOnce) {
  const std::string world = scratch.write("world.yaml", "");
  files.add(world, "--json");
  files.add("-", "--junit");
  EXPECT_THAT([&] { files.protect({at("./world.yaml")}); }, is_refused_with("one of the inputs"));
  EXPECT_THAT([&] { files.add(at("./world.yaml"), "-o"); }, is_refused_with("another output"));
  EXPECT_THAT([&] { files.add("/dev/stdout", "-o"); }, is_refused_with("another output"));
  EXPECT_THAT([&] { files.add(at("no/file"), "-o"); }, is_refused_with("there is no folder"));
  EXPECT_THAT([&] { files.add(scratch.path(), "-o"); }, is_refused_with("it is a folder"));
  EXPECT_THAT([&] { check_output_folder(world + "/out", "--out"); }, is_refused_with("is not a folder"));
  check_output_folder(at("a/b"), "--out");
  EXPECT_EQ(entries(), 1);
}

}  // namespace
}  // namespace levelsim
