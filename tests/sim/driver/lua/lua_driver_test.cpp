#include "tests/sim/driver/driven.h"

namespace levelsim {
namespace {

TEST_F(Driven, ALuaDriversMistakeIsAFindingWithItsLine) {
  const std::vector<std::array<std::string, 3>> cases{
      {"error('oops')", "driver_crash d.lua:2", "d.lua:2: oops"},
      {"while true do pcall(function() while true do end end) end", "driver_hang tick", "d.lua:2"},
      {"host:read('caev')", "driver_misuse read", "d.lua:2: read: unknown scene 'caev'"},
      {"pcall(host.read, 'mine')", "driver_misuse read", "with a colon"},
      {"host:activate('mine')", "driver_misuse work", "d.lua:2: work: mine is not in memory"},
      {"host:command({ kind = 'raed' })", "driver_misuse command", "did you mean 'read'"},
      {"host:command({ kind = 'admit' })", "driver_misuse command", "'player' is missing"},
      {"host:command({ kind = 'sweep', scene = 'mine' })", "driver_misuse command", "unknown field 'scene'"},
      {"return 0 / 0", "driver_misuse wake", "must be a number"},
  };
  const std::string path = scenario("sim:join('p1')", "tutorial/valley.yaml", "driver = 'd.lua',");
  for (const auto& [body, title, words] : cases) {
    scratch.write(
        "d.lua",
        "return { version = 1, scope = 'whole', limits = { instructions = 1e5 }, tick = function(host)\n" +
            body + "\nend }");
    const sim::Report report = sim::run({path});
    ASSERT_THAT(failures(report), testing::ElementsAre(title)) << report;
    EXPECT_THAT(report.findings[0].message, testing::HasSubstr(words));
  }
}

TEST_F(Driven, ALuaTickGetsItsArgumentsHoweverItNamesThem) {
  const std::string path = scenario("sim:join('p1')", "tutorial/valley.yaml", "driver = 'd.lua',");
  for (const std::string tick :
       {"function(_, tick) error('at ' .. tick.now_us) end",
        "function(...) error('at ' .. select(2, ...).now_us) end",
        "function(_, _, inputs) error('at ' .. type(inputs):find('table') - 1) end"}) {
    scratch.write("d.lua", "return { version = 1, scope = 'whole', tick = " + tick + " }");
    EXPECT_THAT(sim::run({path}).findings.at(0).message, testing::EndsWith(": at 0"));
  }
}

TEST_F(Driven, ALuaDriverReportsOnItself) {
  const std::string path = scenario("sim:wait('1s')", "tutorial/valley.yaml", "driver = 'd.lua',");
  const auto found = [&](const std::string& calls) {
    scratch.write(
        "d.lua",
        "return { version = 1, scope = 'whole', create = function(host) host:log('new', {}) return host end,"
        "tick = function(host) host:command({ kind = 'announce', phase = 'ready', epoch = 1 }) " +
            calls + " return math.huge end }");
    return failures(sim::run({path}));
  };
  EXPECT_THAT(
      found(
          "for i = 1, 20000 do host:log(i) end host:count('a', 1) host:use_memory('a', 9) host:charge(0.5)"),
      testing::IsEmpty());
  EXPECT_THAT(found("host:temporary('input locked', true)"), testing::ElementsAre("soft_lock input locked"));
  EXPECT_THAT(found("host:charge_each_frame('ai', 1e6)"), testing::ElementsAre("hitch charged"));
  EXPECT_THAT(found("host:command({ kind = 'charge', cost_us = 1e6 })"),
              testing::ElementsAre("hitch charged"));
  EXPECT_THAT(found("host:count('a', -1)"), testing::ElementsAre("driver_misuse count"));
}

TEST_F(Driven, AFileThatIsNoDriverIsBadInput) {
  const std::vector<std::array<std::string, 3>> cases{
      {"d.lua", "return {\n version = 2, scope = 'whole', tick = print }", "d.lua:2: 'version' is 2"},
      {"d.lua", "return { version = 1,\n scope = 'streamin', tick = print }", "d.lua:2: unknown scope"},
      {"d.lua", "return { version = 1, scope = 'whole' }", "'tick' is missing"},
      {"d.lua", "\n\nreturn {{", "d.lua:3"},
      {"d.lua", "return 1", "a driver must end with"},
      {"d.so", "not a library", "cannot load it as a shared library"},
  };
  for (const auto& [file, text, words] : cases) {
    scratch.write(file, text);
    try {
      sim::run({scenario("", "tutorial/valley.yaml", "driver = '" + file + "',")});
      ADD_FAILURE() << text;
    } catch (const std::runtime_error& error) {
      EXPECT_THAT(error.what(), testing::HasSubstr(words));
    }
  }
}

}  // namespace
}  // namespace levelsim
