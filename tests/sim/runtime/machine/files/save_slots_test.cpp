#include <gmock/gmock.h>

#include "tests/sim/runtime/machine/files/booted_store.h"
#include "tests/sim/runtime/machine/files/every_choice.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class SaveSlots : public testing::Test {
 protected:
  // Changes a value and leaves the file well formed.
  void spoil(std::string_view name) {
    std::string bytes = read_back(*files, name).data;
    bytes.replace(bytes.find(":save"), 5, ":junk");
    write_to(*files, name, bytes);
  }

  EveryChoice choices;
  std::unique_ptr<FileSystem> files = make_simulated_file_system(choices);
  BootedStore boot{*files};
};

TEST_F(SaveSlots, KeepSoManyEarlierSaves) {
  EXPECT_EQ(boot.restore(), "");
  EXPECT_EQ(boot.reason, "slot 'a' has no save");
  save_several(boot, 9);
  EXPECT_THAT(boot.history(), ElementsAre("save 9", "save 8", "save 7"));
  EXPECT_EQ(boot.reason, "slot 'a' has no save at back = 3: back can be 0 to 2 (keep = 2)");
  EXPECT_EQ(boot.restore(-1), "");
}

TEST_F(SaveSlots, CountEqualSavesSeparately) {
  for (const char* value : {"first", "same", "same"}) boot.save(value);
  EXPECT_THAT(boot.history(), ElementsAre("same", "same", "first"));
}

TEST_F(SaveSlots, FollowAChangeOfKeep) {
  BootedStore generous(*files, 6);
  save_several(generous, 7);
  EXPECT_THAT(boot.history(), ElementsAre("save 7", "save 6", "save 5"));
  boot.save("next");
  EXPECT_THAT(generous.history(), ElementsAre("next", "save 7", "save 6"));
}

TEST_F(SaveSlots, PassOverADamagedFileOnlyWithTheChecksum) {
  save_several(boot, 3);
  spoil("slot-a.save");
  EXPECT_THAT(boot.history(), ElementsAre("save 2", "save 1"));
  EXPECT_EQ(BootedStore(*files, 2, {.save_checksum = false}).restore(), "junk 3");
  boot.save("next");
  EXPECT_THAT(boot.history(), ElementsAre("next", "save 2", "save 1"));
}

TEST_F(SaveSlots, NameTheirDamagedFilesAndSpoilNoOtherSlot) {
  BootedStore other(*files);
  other.slot = "A";
  other.save("other");
  save_several(boot, 1);
  spoil("slot-a.save");
  EXPECT_EQ(boot.restore(), "");
  EXPECT_EQ(boot.reason, "slot 'a' has no save; slot-a.save is damaged");
  EXPECT_EQ(other.restore(), "other");
}

TEST_F(SaveSlots, NeverPutADamagedFileOverTheOnlyGoodCopy) {
  do {
    files = make_simulated_file_system(choices);
    BootedStore(*files, 0).save("old");
    do_to(*files, FileVerb::rename, "slot-a.save", "slot-a.old");
    write_to(*files, "slot-a.save", "rubbish");
    BootedStore stopped(*files, 0);
    stopped.stop_after = [&](const cmd::FileOp& /*op*/) { return choices.either(); };
    stopped.save("new");
    EXPECT_THAT(BootedStore(*files, 0).restore(), testing::AnyOf("old", "new"));
  } while (choices.next());
}

TEST_F(SaveSlots, RefuseALaterVersionByNameAndLeaveItAlone) {
  const std::string later = "levelsim-save 2\nwho knows";
  for (const char* name : {"slot-a.tmp", "slot-a.old", "slot-a.3.bak", "slot-a.save"}) {
    write_to(*files, name, later);
    EXPECT_EQ(boot.save("new"), Outcome::failed);
    EXPECT_THAT(boot.reason, HasSubstr(std::string(name) + " is from a later version (save format 2;"));
    EXPECT_EQ(BootedStore(*files, 2, {.save_checksum = false, .save_verify = false}).save("x"),
              Outcome::failed);
    EXPECT_EQ(read_back(*files, name).data, later);
    do_to(*files, FileVerb::remove, name);
  }
  save_several(boot, 2);
  write_to(*files, "slot-a.save", later);
  EXPECT_EQ(boot.restore(), "");
  EXPECT_THAT(boot.reason, HasSubstr("slot-a.save is from a later version"));
}

TEST_F(SaveSlots, SurviveAFullDiskAtEverySize) {
  save_several(boot, 4);
  const auto needed = 2 * static_cast<std::int64_t>(read_back(*files, "slot-a.save").data.size());
  for (std::int64_t room = 0; room < needed; ++room) {
    files->set_room(Bytes{room});
    ASSERT_EQ(boot.save("save 5"), Outcome::failed) << room;
    EXPECT_THAT(boot.reason, HasSubstr("the disk is full"));
    ASSERT_THAT(boot.history(), ElementsAre("save 4", "save 3", "save 2"));
    ASSERT_EQ(write_to(*files, "filler", std::string(static_cast<std::size_t>(room), 'x')), FileStatus::ok)
        << "the failed save kept some room";
    do_to(*files, FileVerb::remove, "filler");
  }
  files->set_room(Bytes{needed});
  for (int again = 0; again < 4; ++again) EXPECT_EQ(boot.save("save 5"), Outcome::done);
}

TEST_F(SaveSlots, AreLostToAFullDiskWithoutVerifying) {
  BootedStore careless(*files, 2, {.save_verify = false});
  save_several(careless, 1);
  files->set_room(Bytes{20});
  EXPECT_EQ(careless.save("new"), Outcome::done);
  EXPECT_EQ(careless.restore(), "");
}

TEST_F(SaveSlots, SurviveAnyOperationsFailing) {
  int failures = 0;
  do {
    files = make_simulated_file_system(choices);
    BootedStore reader(*files), unlucky(*files);
    save_several(reader, 4);
    unlucky.fail = [&](const cmd::FileOp& /*op*/) { return choices.either(); };
    if (unlucky.save("new") == Outcome::done) {
      EXPECT_THAT(reader.history(), ElementsAre("new", "save 4", "save 3"));
    } else {
      ++failures;
      EXPECT_THAT(unlucky.reason, HasSubstr("slot-a."));
      EXPECT_THAT(reader.history(), ElementsAre("save 4", "save 3", "save 2"));
    }
  } while (choices.next());
  EXPECT_GT(failures, 0);
}

TEST(RealSaveSlots, OutliveTheStoreThatWroteThem) {
  const Scratch scratch;
  const std::string folder = scratch.path() / "saves";
  {
    const auto files = make_real_file_system(folder);
    BootedStore first(*files);
    save_several(first, 3);
    first.stop_after = [](const cmd::FileOp& op) { return op.verb == FileVerb::rename; };
    ASSERT_EQ(first.save("unfinished"), Outcome::started);
  }
  const auto files = make_real_file_system(folder);
  BootedStore second(*files);
  EXPECT_THAT(second.history(), ElementsAre("save 3", "save 2", "save 1"));
  files->set_room(Bytes{10});
  EXPECT_EQ(second.save(std::string(200, 'x')), Outcome::failed);
  files->set_room(std::nullopt);
  EXPECT_EQ(second.save("next"), Outcome::done);
  EXPECT_THAT(second.history(), ElementsAre("next", "save 3", "save 2"));

  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    names.push_back(entry.path().filename());
  EXPECT_THAT(names, testing::UnorderedElementsAre("slot-a.save", "slot-a.2.bak", "slot-a.3.bak"));

  second.slot = "../" + std::string(400, '?');
  EXPECT_EQ(second.save("odd name"), Outcome::done);
  EXPECT_EQ(second.restore(), "odd name");
}

}  // namespace
}  // namespace levelsim
