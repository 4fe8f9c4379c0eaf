#include "sim/app/options.h"

#include "tests/sim/app/refusal.h"

namespace levelsim {
namespace {

TEST(OptionValues, FaultsComeBackExactly) {
  FaultOverrides faults;
  parse_faults("late=5%, throw=1,silent=0.000000001", faults);
  parse_faults("disk_stall=0", faults);
  EXPECT_EQ(faults_text(faults), "silent=0.000000001,late=0.05,throw=1,disk_stall=0");
}

TEST(OptionValues, TakeTheirWholeRange) {
  EXPECT_EQ(parse_seed("0"), 0);
  EXPECT_EQ(parse_seed("9000000000000000000"), 9'000'000'000'000'000'000U);
  EXPECT_EQ(parse_runs("1e6"), 1'000'000);
  EXPECT_EQ(parse_shard("64/64").index, 64);
}

TEST(OptionValues, AMistakeGetsASuggestion) {
  FaultOverrides faults;
  const std::vector<std::pair<std::function<void()>, std::string>> cases{
      {[] { parse_runs("10k"); }, "--runs: '10k' is not a number; did you mean 10000?"},
      {[] { parse_runs("0"); }, "for example --runs 1000"},
      {[] { parse_seed("-1"); }, "--seed: '-1'"},
      {[] { parse_jobs("many"); }, "for example --jobs 4"},
      {[] { parse_shard("0/4"); }, "from 1 to 4"},
      {[] { parse_shard("5/4"); }, "from 1 to 4"},
      {[] { parse_shard("1/"); }, "needs a number"},
      {[] { parse_shard("2"); }, "I/N"},
      {[] { parse_wall_time("60", "--time"); }, "no unit"},
      {[] { parse_wall_time("0s", "--time"); }, "more than zero"},
      {[&] { parse_faults("silnet=0.1", faults); }, "did you mean 'silent'?"},
      {[&] { parse_faults("gremlins=0.1", faults); }, "choose from: silent, late"},
      {[&] { parse_faults("silent", faults); }, "did you mean silent=0.1?"},
      {[&] { parse_faults("silent=2", faults); }, "from 0 to 1"},
  };
  for (const auto& [parse, message] : cases) EXPECT_THAT(parse, is_refused_with(message));
}

}  // namespace
}  // namespace levelsim
