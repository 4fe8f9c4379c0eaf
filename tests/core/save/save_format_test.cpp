#include "save/save_format.h"

#include <gmock/gmock.h>

#include <set>

namespace levelsim::core {
namespace {

using namespace std::string_literals;

SaveFile pinned_save() { return {7, 4, {{"hall", "door", "open"}, {"cave", "", "a\0\n\xff"s}}}; }

// Players have files like this one, so it must never need a change. The checksum was computed with xz.
std::string pinned_save_bytes() {
  return "levelsim-save 1\n"
         "serial 7\n"
         "backups 4\n"
         "records 2\n"
         "4:hall 4:door 4:open\n"
         "4:cave 0: 4:a\0\n\xff\n"
         "crc64 1b741d3c934b2639\n"s;
}

TEST(SaveFormat, VersionOneIsPinned) {
  EXPECT_EQ(encode_save(pinned_save()), pinned_save_bytes());
  const DecodedSave decoded = decode_save(pinned_save_bytes(), true);
  EXPECT_EQ(decoded.kind, DecodedSave::Kind::good);
  EXPECT_EQ(decoded.save, pinned_save());
}

TEST(SaveFormat, StringsHoldAnyBytes) {
  std::string all;
  for (int byte = 0; byte < 256; ++byte) all += static_cast<char>(byte);
  const SaveFile save{UINT64_MAX, 0, {{all, all, all}, {"", "", ""}, {"3:a", "1 ", pinned_save_bytes()}}};
  EXPECT_EQ(decode_save(encode_save(save), true).save, save);
}

TEST(SaveFormat, EveryTruncationIsDamaged) {
  const std::string bytes = pinned_save_bytes();
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    const std::string prefix = bytes.substr(0, size);
    EXPECT_EQ(decode_save(prefix, true).kind, DecodedSave::Kind::damaged) << size;
    EXPECT_EQ(decode_save(prefix, false).kind == DecodedSave::Kind::good, size >= bytes.find("crc64"));
  }
  EXPECT_EQ(decode_save(bytes + "\n", true).kind, DecodedSave::Kind::damaged);
}

TEST(SaveFormat, OnlyTheChecksumCatchesEveryChangedByte) {
  const std::string bytes = pinned_save_bytes();
  int wrong_without_checksum = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    for (const char byte : "0129:- \n\x7f\xff") {
      std::string changed = bytes;
      changed[at] = byte;
      if (changed == bytes) continue;
      EXPECT_NE(decode_save(changed, true).kind, DecodedSave::Kind::good) << changed;
      const DecodedSave unchecked = decode_save(changed, false);
      if (unchecked.kind == DecodedSave::Kind::good && unchecked.save != pinned_save())
        ++wrong_without_checksum;
    }
  }
  EXPECT_GT(wrong_without_checksum, 0);
}

TEST(SaveFormat, AbsurdNumbersAreDamage) {
  const std::string head = "levelsim-save 1\nserial 1\nbackups 0\nrecords ";
  for (const std::string& bytes :
       {head + "18446744073709551615\n", head + "1\n18446744073709551615:a", head + "-1\n",
        head + "1\n99999999999999999999999:a", "levelsim-save 0\nserial 1\nbackups 0\nrecords 0\n"s}) {
    EXPECT_EQ(decode_save(bytes, false).kind, DecodedSave::Kind::damaged) << bytes;
  }
}

TEST(SaveFormat, ALaterVersionIsKnownByItsFirstLineAlone) {
  for (const bool use_checksum : {true, false}) {
    const DecodedSave decoded = decode_save("levelsim-save 12\nanything at all", use_checksum);
    EXPECT_EQ(decoded.kind, DecodedSave::Kind::later_version);
    EXPECT_EQ(decoded.version, 12U);
  }
}

TEST(SlotStem, IsPinned) {
  EXPECT_EQ(slot_stem("quick-1"), "slot-quick-1");
  EXPECT_EQ(slot_stem("My game"), "slot-_4dy_20game");
}

TEST(SlotStem, IsSafeAndDistinctWhateverTheName) {
  const std::string long_name(5000, 'x');
  std::set<std::string> stems;
  for (const std::string& slot : {""s, "."s, ".."s, "../a"s, R"(c:\a)"s, "a"s, "A"s, "_41"s, "a "s, "a.1"s,
                                  "a\0"s, "con"s, "é"s, "É"s, long_name + "a", long_name + "A"}) {
    const std::string stem = slot_stem(slot);
    EXPECT_THAT(stem, testing::MatchesRegex("slot-[a-z0-9_-]*"));
    EXPECT_LT(stem.size(), 128U);
    EXPECT_TRUE(stems.insert(stem).second) << stem;
  }
}

}  // namespace
}  // namespace levelsim::core
