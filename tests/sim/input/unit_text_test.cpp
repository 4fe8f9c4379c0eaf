#include "sim/input/unit_text.h"

#include <gtest/gtest.h>

#include "sim/input/units.h"

namespace levelsim {
namespace {

TEST(UnitText, ReadsBackTheSame) {
  for (const std::int64_t amount :
       {0L, 7L, 100L, 1000L, 1050L, 12'545'000L, 100'000'001L, 999'000'000'001L}) {
    EXPECT_EQ(parse_duration(exact_text(Duration(amount)), {}).count(), amount);
    EXPECT_EQ(parse_bytes(exact_text(Bytes{amount}), {}).count, amount);
  }
  EXPECT_EQ(exact_text(12'545us), "12.545ms");
  EXPECT_EQ(leading_digits(12'945, 2), 12'000);
}

}  // namespace
}  // namespace levelsim
