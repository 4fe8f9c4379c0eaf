#include "tests/sim/app/commands/program.h"

namespace levelsim {
namespace {

using testing::HasSubstr;

class Reporting : public Program {
 protected:
  // The data of the page that the command writes. It must exit with `status`.
  nlohmann::json page_of(const std::string& line, int status) const {
    const Finished finished = shell(line + " --html -");
    EXPECT_EQ(finished.status, status) << line << "\n" << finished.err;
    const std::string& page = finished.out;
    const std::string_view mark = R"(type="application/json">)";
    const std::size_t start = page.find(mark) + mark.size();
    return nlohmann::json::parse(page.substr(start, page.find("</script>", start) - start));
  }

  // A stuck run ends as its wait begins, so a finding that is given any other run fails this.
  static void expect_the_run_of_the_lock(const nlohmann::json& page, std::size_t scenario = 0) {
    const nlohmann::json& finding = page.at("scenarios").at(scenario).at("findings").at(0);
    const nlohmann::json& run = page.at("runs").at(finding.at("run").get<std::size_t>());
    EXPECT_EQ(run.at("ending"), "stuck");
    EXPECT_NEAR(run.at("end").get<double>(), finding.at("at").get<double>(), 100'000);
    EXPECT_THAT(finding.at("story").dump(), HasSubstr("lift"));
  }
};

TEST_F(Reporting, GivesEachFindingItsOwnRunWhicheverCommandFoundIt) {
  write_scenario("a.lua", forgetful_lift, "runs = 20,");
  write_scenario("b.lua", std::string("sim:wait('7s') ") + forgetful_lift, "runs = 20,");
  const nlohmann::json both = page_of("levelsim run a.lua b.lua --events events.jsonl", 1);
  expect_the_run_of_the_lock(both, 0);
  expect_the_run_of_the_lock(both, 1);
  EXPECT_EQ(both.at("worlds").size(), 1);
  for (const char* line : {"fuzz a.lua --runs 20", "replay out/a-soft_lock-lift.yaml",
                           "explore a.lua --width 2 --runs 200 --depth 5 --out explored",
                           "check events.jsonl --world world.yaml"}) {
    SCOPED_TRACE(line);
    expect_the_run_of_the_lock(page_of(std::string("levelsim ") + line, 1));
  }
}

TEST_F(Reporting, IsTheSameWhateverTheJobsAndHeatsFromSeveralRuns) {
  write_scenario("walk.lua", "sim:join('p1', {speed = sim:int(50, 90)}):walk_to('cave')", "runs = 6,");
  const nlohmann::json page = page_of("levelsim run walk.lua --jobs 1", 1);
  EXPECT_EQ(page, page_of("levelsim run walk.lua --jobs 2", 1));
  const nlohmann::json& heat = page.at("scenarios").at(0).at("heat");
  EXPECT_EQ(heat.at("runs"), 6);
  EXPECT_EQ(heat.at("kinds").at(1).at("total"), 6);
}

TEST_F(Reporting, OffersTheSummitsOfASearchAndNeedsNoRunForMergedResults) {
  write_scenario("walk.lua", "sim:join('p1'):walk_to('cave')");
  const nlohmann::json page = page_of("levelsim worst walk.lua --runs 4", 0);
  EXPECT_THAT(page.at("scenarios").at(0).at("sights").dump(), HasSubstr("Peak memory"));

  ASSERT_EQ(shell("levelsim run walk.lua --runs 2 --shard 1/2 --json 1.json && "
                  "levelsim run walk.lua --runs 2 --shard 2/2 --json 2.json")
                .status,
            0);
  const nlohmann::json merged = page_of("levelsim merge 1.json 2.json", 0);
  EXPECT_TRUE(merged.at("runs").empty());
  EXPECT_EQ(merged.at("scenarios").at(0).at("coverage").at("reach").at(0).at("reached"), 2);
}

TEST_F(Reporting, ShowsARunUpToTheCrashOfItsDriver) {
  write_scenario("wait.lua", "sim:wait('1s') sim:restart() sim:wait('9s')");
  scratch.write("driver.lua", R"(local ticks = 0
    return { version = 1, scope = "transitions", create = function() return {} end, tick = function()
      ticks = ticks + 1
      if ticks > 100 then error("oops") end
    end })");
  const nlohmann::json page = page_of("levelsim run wait.lua --driver driver.lua --trace trace.json", 1);
  const nlohmann::json& finding = page.at("scenarios").at(0).at("findings").at(0);
  EXPECT_EQ(finding.at("kind"), "driver_crash");
  EXPECT_THAT(page.at("runs").at(finding.at("run").get<std::size_t>()).at("texts").dump(),
              HasSubstr("restart"));
  EXPECT_EQ(page.at("runs").at(0).at("end"), finding.at("at"));
  EXPECT_THAT(scratch.read("trace.json"), HasSubstr("driver_crash"));
}

TEST_F(Reporting, WritesTheTraceTheSummaryAndAnnotationsOfAFailedCheck) {
  write_scenario("odd.lua", "sim:join('p1')\nsim:check(false, '<x> ##[y]')");
  const Finished finished =
      shell("levelsim run odd.lua --trace trace.json --markdown summary.md --annotations");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, HasSubstr("\n::error file=odd.lua,line=2,title=odd%3A assertion"));
  EXPECT_THAT(finished.out, HasSubstr(R"(error assertion (<x> \x23#[y]))"));
  EXPECT_THAT(scratch.read("summary.md"), HasSubstr("### FAIL odd"));
  EXPECT_THAT(nlohmann::json::parse(scratch.read("trace.json")).dump(), HasSubstr(R"("cat":"findings")"));
}

TEST_F(Program, ALoadingScreensLongFramesAreLoadTimeInEveryReport) {
  scratch.write("world.yaml", R"(format: 1
start: menu
platform: {frame: {rate: 50, base: 10ms}, disk: {latency: 0ms, bandwidth: 100MB/s}, costs: {object: 10us}}
flow: {loading_screen: true}
checks: {load_time: 5s}
scenes:
  menu_main: {bounds: {min: [0, 0], max: [10, 10]}}
  keep_main: {bounds: {min: [0, 0], max: [10, 10]}, size: 200MB, objects: 9000}
levels:
  menu: {scene: menu_main, next: [keep]}
  keep: {scene: keep_main}
)");
  write_scenario("s.lua",
                 "sim:join('ada') sim:transition('keep') sim:wait_ready() sim:restart() sim:wait_ready()");
  const Finished run = shell("levelsim run s.lua --json s.json --html s.html --trace trace.json");
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, testing::ContainsRegex("load time at most 2\\.[0-9]+ s for keep.*\\(limit 5 s\\)"));
  EXPECT_GT(nlohmann::json::parse(scratch.read("s.json"))["scenarios"][0]["load_times_us"]["keep"],
            2'000'000);
  EXPECT_THAT(scratch.read("s.html"), HasSubstr(R"(["longest load","2.)"));
  EXPECT_THAT(scratch.read("trace.json"), testing::Not(HasSubstr("hitch")));
}

}  // namespace
}  // namespace levelsim
