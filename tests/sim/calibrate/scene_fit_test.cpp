#include <gtest/gtest.h>

#include "sim/calibrate/calibration.h"
#include "sim/world/platform_file.h"

namespace levelsim {
namespace {

TEST(SceneFit, FindsThePricesAndKeepsEachScenesOwnTimes) {
  Calibration calibration{.base_name = "sata_ssd"};
  for (std::int64_t i = 1; i <= 8; ++i) {
    const Additions counts{"rooms/a: " + std::to_string(i) + ".tscn", 1, 100 * i, i * i, 30 * (i % 3), i % 2};
    const Duration add =
        counts.objects * 4us + counts.scripts * 20us + counts.colliders * 10us + counts.bodies * 50us;
    calibration.scenes.push_back({counts, {counts.objects * 2us, add, counts.objects * 1us}});
  }
  fit_scenes(calibration);
  std::vector<std::string> sources;
  const Platform written =
      read_platform(parse_document(platform_yaml(calibration), {.name = "a.yaml"}), sources);
  EXPECT_EQ(written.costs.object, 4us);
  EXPECT_EQ(written.costs.script, 20us);
  EXPECT_EQ(written.costs.destroy, 1us);
  EXPECT_FALSE(written.assumed[WorkKind::objects]);
  EXPECT_EQ(written.scenes.at("rooms/a: 2.tscn").add, calibration.scenes[1].took.add);
  EXPECT_LT(calibration.held_out.at(0).error, 0.001);
}

}  // namespace
}  // namespace levelsim
