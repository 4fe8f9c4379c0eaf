#include "sim/runtime/machine/files/file_system.h"

#include <gmock/gmock.h>

#include <set>

#include "tests/sim/runtime/machine/files/booted_store.h"
#include "tests/sim/runtime/machine/files/every_choice.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

using namespace std::string_literals;

class EitherFileSystem : public testing::TestWithParam<std::string> {
 protected:
  Scratch scratch;
  EveryChoice choices;
  std::unique_ptr<FileSystem> owner = GetParam() == "real" ? make_real_file_system(scratch.path() / "saves")
                                                           : make_simulated_file_system(choices);
  FileSystem& files = *owner;
};

INSTANTIATE_TEST_SUITE_P(Files, EitherFileSystem, testing::Values("simulated", "real"),
                         [](const auto& kind) { return kind.param; });

TEST_P(EitherFileSystem, WritesAndRenamesReplace) {
  const std::string large = std::string(50'000, 'x') + "\0\r\n"s;
  EXPECT_EQ(write_to(files, "a", large), FileStatus::ok);
  EXPECT_EQ(read_back(files, "a").data, large);
  EXPECT_EQ(write_to(files, "a", "short"), FileStatus::ok);
  EXPECT_EQ(write_to(files, "b", "other"), FileStatus::ok);
  EXPECT_EQ(do_to(files, FileVerb::flush, "a"), FileStatus::ok);
  EXPECT_EQ(do_to(files, FileVerb::rename, "a", "b"), FileStatus::ok);
  EXPECT_EQ(do_to(files, FileVerb::rename, "b", "b"), FileStatus::ok);
  EXPECT_EQ(read_back(files, "a").status, FileStatus::missing);
  EXPECT_EQ(read_back(files, "b").data, "short");
  EXPECT_EQ(do_to(files, FileVerb::remove, "b"), FileStatus::ok);
  for (const FileVerb verb : {FileVerb::read, FileVerb::flush, FileVerb::rename, FileVerb::remove})
    EXPECT_EQ(do_to(files, verb, "b", "c"), FileStatus::missing);
}

TEST_P(EitherFileSystem, TakesOnlyPlainNames) {
  write_to(files, "a", "data");
  for (const std::string& name : {""s, "."s, ".."s, "../a"s, "a\\b"s, "a\0b"s}) {
    EXPECT_EQ(write_to(files, name, "other"), FileStatus::failed) << name;
    EXPECT_EQ(do_to(files, FileVerb::rename, "a", name), FileStatus::failed) << name;
  }
  EXPECT_EQ(read_back(files, "a").data, "data");
}

TEST_P(EitherFileSystem, AWriteThatDoesNotFitLeavesAShortFile) {
  files.set_room(Bytes{5});
  EXPECT_EQ(write_to(files, "a", "123"), FileStatus::ok);
  EXPECT_EQ(write_to(files, "b", "123"), FileStatus::full);
  EXPECT_EQ(read_back(files, "b").data, "12");
  EXPECT_EQ(write_to(files, "c", "1"), FileStatus::full);
  EXPECT_EQ(read_back(files, "c").status, FileStatus::ok);
  files.set_room(std::nullopt);
  EXPECT_EQ(write_to(files, "c", "123456789"), FileStatus::ok);
}

TEST_P(EitherFileSystem, WhatGoesGivesItsRoomBack) {
  for (const char* name : {"a", "b", "c"}) write_to(files, name, "123");
  files.set_room(Bytes{0});
  EXPECT_EQ(write_to(files, "a", "12"), FileStatus::ok);  // frees 1
  do_to(files, FileVerb::rename, "a", "b");               // 3
  do_to(files, FileVerb::remove, "c");                    // 3
  EXPECT_EQ(write_to(files, "d", "12345678"), FileStatus::full);
  EXPECT_EQ(read_back(files, "d").data, "1234567");
}

TEST(SimulatedFileSystem, ARenameCanOutrunItsDataAndTheTamestChoiceKeepsIt) {
  EveryChoice choices;
  std::vector<std::string> left;
  do {
    const auto files = make_simulated_file_system(choices);
    write_to(*files, "a", "old");
    do_to(*files, FileVerb::flush, "a");
    write_to(*files, "a", "new");
    do_to(*files, FileVerb::rename, "a", "b");
    files->cut_power();
    files->cut_power();  // what the first left is on the disk
    EXPECT_EQ(read_back(*files, "a").status, FileStatus::missing);
    left.push_back(read_back(*files, "b").data);
  } while (choices.next());
  EXPECT_THAT(left, testing::ElementsAre("new", "old", "ne", "n", "", "\0ew"s, "\0\0\0"s, "n\0w"s, "n\0\0"s,
                                         "ne\0"s));
}

TEST(SimulatedFileSystem, EachUnflushedWriteHasItsOwnFateAndTheRoomFollows) {
  EveryChoice choices;
  std::set<std::string> left;
  do {
    const auto files = make_simulated_file_system(choices);
    files->set_room(Bytes{2});
    write_to(*files, "a", "x");
    write_to(*files, "a", "yz");
    files->cut_power();
    write_to(*files, "b", "12");
    left.insert(read_back(*files, "a").data);
    EXPECT_EQ(read_back(*files, "a").data.size() + read_back(*files, "b").data.size(), 2U);
  } while (choices.next());
  EXPECT_THAT(left, testing::IsSupersetOf({"yz", "x", ""}));
}

TEST(SimulatedFileSystem, OpensItsStreamOnlyToDraw) {
  struct Watched final : ChoiceSource {
    StreamId stream(std::string_view name) override {
      opened.emplace_back(name);
      return StreamId(0);
    }
    std::uint64_t answer(const Question& /*question*/) override { return 0; }

    std::vector<std::string> opened;
  } choices;
  const auto files = make_simulated_file_system(choices);
  write_to(*files, "a", "data");
  do_to(*files, FileVerb::flush, "a");
  files->cut_power();
  EXPECT_THAT(choices.opened, testing::IsEmpty());
  write_to(*files, "a", "more");
  files->cut_power();
  EXPECT_THAT(choices.opened, testing::ElementsAre("files"));
}

TEST(RealFileSystem, MakesItsFolderOnFirstUseAndIgnoresAPowerCut) {
  const Scratch scratch;
  const auto files = make_real_file_system(scratch.path() / "game/saves");
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
  EXPECT_EQ(write_to(*files, "a", "data"), FileStatus::ok);
  files->cut_power();
  EXPECT_EQ(scratch.read("game/saves/a"), "data");
}

TEST(RealFileSystem, FailsWhereAFileOrFolderIsInTheWay) {
  const Scratch scratch;
  EXPECT_EQ(write_to(*make_real_file_system(scratch.write("taken", "")), "a", "data"), FileStatus::failed);
  std::filesystem::create_directory(scratch.path() / "folder");
  EXPECT_EQ(read_back(*make_real_file_system(scratch.path()), "folder").status, FileStatus::failed);
}

}  // namespace
}  // namespace levelsim
