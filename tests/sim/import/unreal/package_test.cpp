#include "sim/import/unreal/package/map.h"
#include "tests/sim/import/unreal/package_writer.h"
#include "tests/support/input_errors.h"

namespace levelsim::unreal_files {
namespace {

std::string small_map(Layout layout) {
  MapWriter map(layout);
  map.sublevel("/Game/Room", {map.objects("EditorStreamingVolumes",
                                          {map.volume("V", {{1, 2, 3}}, {{{0, 0, 0}, {9, 9, 9}}})})});
  return map.finish();
}

// Whether the map is read without a refusal or a warning.
bool reads_cleanly(const std::string& bytes) {
  std::vector<std::string> warnings;
  try {
    unreal::read_map(
        unreal::Package(bytes, "m"), [](const std::string&) { return std::nullopt; }, warnings);
  } catch (const InputError&) {
    return false;
  }
  return warnings.empty();
}

TEST(UnrealPackage, IsRefusedWhereverItIsCut) {
  for (const Layout layout : {ue_4_10, ue_5_7}) {
    const std::string whole = small_map(layout);
    ASSERT_TRUE(reads_cleanly(whole));
    for (std::size_t size = 0; size < whole.size(); ++size)
      ASSERT_FALSE(reads_cleanly(whole.substr(0, size))) << size;
  }
}

// Any other exception, or a read beyond the bytes under the sanitizers, fails the test.
TEST(UnrealPackage, NoCountOrOffsetIsTrusted) {
  const std::string whole = small_map(ue_5_7);
  int refused = 0;
  for (std::size_t at = 0; at + 4 <= whole.size(); ++at)
    refused += reads_cleanly(std::string(whole).replace(at, 4, bytes_of(at % 2 == 0 ? INT32_MAX : INT32_MIN)))
                   ? 0
                   : 1;
  EXPECT_GT(refused, 500);
}

TEST(UnrealPackage, TextsBecomeUtf8) {
  const std::string path = "m",
                    bytes = bytes_of(-3) + std::string("\x1E\x6D\x9F\x7A\0\0", 6) + string_bytes("Caf\xE9");
  unreal::Cursor cursor(bytes, path);
  EXPECT_EQ(cursor.text(), "洞窟");
  EXPECT_EQ(cursor.text(), "Café");
}

}  // namespace
}  // namespace levelsim::unreal_files
