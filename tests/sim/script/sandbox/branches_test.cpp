#include "sim/script/sandbox/branches.h"

#include <gmock/gmock.h>

#include <set>

#include "tests/sim/script/sandbox/sandboxed.h"

namespace levelsim::script {
namespace {

class Branches : public Sandboxed {
 protected:
  std::string watched(const std::string& text) {
    taken.clear();
    const BranchWatch::Observer observer = [this](std::uint64_t branch) { taken.push_back(branch); };
    const BranchWatch watch(observer);
    return outcome(text);
  }

  std::vector<std::uint64_t> taken;
};

TEST_F(Branches, EachFurtherConditionOfOneLineIsANewBranch) {
  std::vector<std::uint64_t> before;
  for (std::size_t n = 0; n <= 3; ++n) {
    watched("local n = " + std::to_string(n) + " for _ = 1, 9 do if n > 0 and n > 1 and n > 2 then end end");
    EXPECT_EQ(taken.size(), n);
    EXPECT_THAT(before, testing::IsSubsetOf(taken));
    before = taken;
  }
}

TEST_F(Branches, ThoseOfAModuleAreItsOwn) {
  folder.write("door.lua", "return ... and 'open'");
  EXPECT_EQ(watched("return 1 and require('door')"), "open");
  EXPECT_EQ(std::set(taken.begin(), taken.end()).size(), 2);
}

TEST_F(Branches, ProbesChangeNoValueNoTextAndNoError) {
  for (const char* text : {
           "return tostring(nil and 1) .. tostring(false or nil) .. (1 and 2 or 3) .. tostring(nil or false)",
           R"lua(return 1 and "a \" and \\" .. 'or \' then' .. [[ else ]] .. [==[ ]] function() ]==])lua",
           "--[[ it's \n and ]] local t = { and_ = 1, order = 2 } -- it's \r return t.and_ and t.order -- or",
           "local function f(a, --[[ ) ]] ...) return select('#', ...) end return f(1, 2, 3)",
           "for i = 1, 3 do if i < 3 then goto next else return i end ::next:: end",
           "local _ENV = { x = 4 } return x and x",
           "local n = 0 for _ in pairs(_G) do n = n and n + 1 end return n",
           "local t = {}\nif t and\n t.door.open then end",
       }) {
    EXPECT_EQ(watched(text), outcome(text)) << text;
    EXPECT_FALSE(taken.empty()) << text;
  }
}

TEST_F(Branches, ProbesTakeNoScriptPastItsLimitAndSpareNoEndlessLoop) {
  const std::string busy =
      "local a, n = true, 0 for _ = 1, 35000 do if a and a and a and a then n = n + 1 end end return n";
  ASSERT_EQ(outcome(busy), "35000");
  EXPECT_EQ(watched(busy), "35000");
  EXPECT_THAT(watched("while true and true do end"), testing::HasSubstr("limit of 300000 instructions"));
}

}  // namespace
}  // namespace levelsim::script
