#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "sim/base/input_error.h"
#include "sim/import/unity/binary.h"
#include "sim/import/unity/hierarchy.h"

namespace levelsim::unity {
namespace {

TEST(UnityValues, ReadsListsMapsAndWrappedTexts) {
  const Value all = parse_values(R"(MonoBehaviour:
  plain: two
    lines
  blank: 
  quoted: 'it''s: here

'
  door: {fileID: -5, guid: abc,
    type: 3}
  none: []
  waves:
  - count: 3
    names:
    - a
    - 'b: c'
  - {x: 1, y: 2}
  -
  "da\xF1o": 4
  last: "\u6D1E"
)");
  EXPECT_EQ(all["plain"].text, "two lines");
  EXPECT_TRUE(all["blank"].empty());
  EXPECT_EQ(all["quoted"].text, "it's: here\n");
  EXPECT_EQ(all["door"].reference().id, -5);
  EXPECT_EQ(all["door"].reference().guid, "abc");
  EXPECT_TRUE(all["none"].empty());
  ASSERT_EQ(all["waves"].items.size(), 3U);
  EXPECT_EQ(all["waves"].items[0]["count"].text, "3");
  EXPECT_EQ(all["waves"].items[0]["names"].items.at(1).text, "b: c");
  EXPECT_EQ(all["waves"].items[1]["y"].text, "2");
  EXPECT_EQ(all["daño"].text, "4");
  EXPECT_EQ(all["last"].text, "洞");
}

TEST(UnityValues, AnInstanceRenumbersReferencesAndOverridesFields) {
  const Hierarchy prefab = expand(R"(--- !u!114 &1
MonoBehaviour:
  friend: {fileID: 2}
  other: {fileID: 0}
  scenes:
  - Cave
--- !u!114 &2
MonoBehaviour:
  note: old
)",
                                  "p", true, {});
  const Hierarchy scene = expand(R"(--- !u!1001 &64
PrefabInstance:
  m_Modification:
    m_Modifications:
    - target: {fileID: 2, guid: p}
      propertyPath: note
      value: 'ends in a break

'
      objectReference: {fileID: 0}
    - target: {fileID: 1, guid: p}
      propertyPath: scenes.Array.data[1]
      value: Lake
      objectReference: {fileID: 0}
    - target: {fileID: 1, guid: p}
      propertyPath: scenes.Array.size
      value: 2
      objectReference: {fileID: 0}
    - target: {fileID: 1, guid: p}
      propertyPath: other
      value: 
      objectReference: {fileID: 7}
  m_SourcePrefab: {fileID: 100100000, guid: p}
)",
                                 "s", false, {[&](std::string_view) { return &prefab; }});
  const Value first = scene.parts.at(scene.index_of.at(65)).values();
  EXPECT_EQ(first["friend"].reference().id, 66);
  EXPECT_EQ(first["other"].reference().id, 7);
  ASSERT_EQ(first["scenes"].items.size(), 2U);
  EXPECT_EQ(first["scenes"].items[0].text, "Cave");
  EXPECT_EQ(first["scenes"].items[1].text, "Lake");
  EXPECT_EQ(scene.parts.at(scene.index_of.at(66)).values()["note"].text, "ends in a break\n");
}

// A file of format 17 with one Door, which has a name and a reference to another file.
std::string binary_door() {
  std::string bytes;
  const auto put = [&](std::uint64_t value, int size) {
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
  };
  const auto put_field = [&](int depth, bool is_array, std::uint32_t type, std::uint32_t name, int size) {
    put(1, 2), put(depth, 1), put(is_array ? 1 : 0, 1), put(type, 4), put(name, 4), put(size, 4), put(0, 8);
  };
  constexpr std::uint32_t common = 0x8000'0000, data_at = 512;
  bytes = std::string("\0\0\0\0\0\0\0\0\0\0\0\x11\0\0\x02\0\0\0\0\0", 20) + std::string("5.5\0", 4);
  put(0, 4), put(1, 1), put(1, 4);
  put(1, 4), put(0, 3), bytes.append(16, '\0');
  put(5, 4), put(8, 4);
  put_field(0, false, 0, common + 55, -1);
  put_field(1, false, common + 840, common + 427, -1);
  put_field(2, true, common + 49, common + 49, -1);
  put_field(1, false, common + 633, 5, 12);
  put_field(2, false, common + 222, common + 106, 4);
  bytes += std::string("Door\0to\0", 8);
  put(1, 4), bytes.resize((bytes.size() + 3) / 4 * 4);
  put(9, 8), put(0, 4), put(24, 4), put(0, 4);
  put(0, 4), put(1, 4), put(0, 1), put(0x21, 8), put(0, 8), put(0, 5);
  bytes.resize(data_at);
  put(5, 4), bytes += "a \"b\"", put(0, 3), put(1, 4), put(42, 8);
  return bytes;
}

TEST(UnityBinary, ReadsAsTheTextThatUnityWouldHaveSaved) {
  ASSERT_TRUE(is_binary_asset(binary_door()));
  EXPECT_EQ(text_of_binary(binary_door(), "d"), R"(%YAML 1.1
--- !u!1 &9
Door:
  m_Name: "a \"b\""
  to: {fileID: 42, guid: 12000000000000000000000000000000}
)");
}

TEST(UnityBinary, EveryShorterFileIsRefused) {
  const std::string whole = binary_door();
  for (std::size_t size = 0; size < whole.size(); ++size)
    EXPECT_THROW(text_of_binary(whole.substr(0, size), "d"), InputError) << size;
}

}  // namespace
}  // namespace levelsim::unity
