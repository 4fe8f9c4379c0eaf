#include "sim/base/unit_text.h"

#include <gtest/gtest.h>
#include "tests/support/input_errors.h"

namespace levelsim {
namespace {

const Location somewhere{"f", 3};

TEST(Units, DurationsAreExact) {
  const std::initializer_list<std::pair<const char*, Duration>> cases{
      {"7ns", 7ns},
      {"0.34us", 340ns},
      {"5µs", 5us},
      {"5μs", 5us},
      {"16.666667ms", 16'666'667ns},
      {" 10 ms ", 10ms},
      {"10\u00A0MS", 10ms},
      {".5s", 500ms},
      {"1.5min", 90s},
      {"2h", 2h},
      {"1e-05s", 10us},
      {"1_000ms", 1s},
      {"010s", 10s},
      {"0.30000000000000004s", 300ms},
      {"1.5ns", 2ns},
      {"-0s", 0s},
      {"2 seconds", 2s},
      {"87600h", max_duration},
      {"300000000.000000001s", 300'000'000s + 1ns}};
  for (const auto& [text, duration] : cases) EXPECT_EQ(parse_duration(text, somewhere), duration) << text;
}

TEST(Units, BadDurationsSayWhy) {
  expect_refusals([](const std::string& text) { parse_duration(text, somewhere, "wait"); },
                  {{"10", "f:3: wait: '10' has no unit"},
                   {"10m", "unknown unit"},
                   {"1min30s", "unknown unit"},
                   {"-1ms", "negative"},
                   {"87600.001h", "more than 10 years"},
                   {"99999999999999999999ns", "10 years"},
                   {"1e999999999999s", "10 years"},
                   {"1,5s", "write it as 1500 or 1.5"},
                   {"", "not a number"},
                   {"ms", "not a number"},
                   {std::string(70, '1') + "s", "too many digits"}});
}

TEST(Units, SizesAndBandwidths) {
  EXPECT_EQ(parse_bytes("1.5MB", somewhere).count, 1'500'000);
  EXPECT_EQ(parse_bytes("2 KiB", somewhere).count, 2048);
  EXPECT_EQ(parse_bytes("0.5gib", somewhere).count, 1 << 29);
  EXPECT_EQ(parse_bandwidth("100MB/s", somewhere), 100_MB);
  EXPECT_EQ(parse_bandwidth("100 mb / s", somewhere), 100_MB);
  expect_refusals(
      [](const std::string& text) { parse_bytes(text, somewhere); },
      {{"100", "no unit"}, {"8Mb", "ambiguous"}, {"2TB", "more than 1 TB"}, {"1MB/s", "unknown unit"}});
  expect_refusals([](const std::string& text) { parse_bandwidth(text, somewhere); },
                  {{"100Mbps", "ambiguous"},
                   {"100 Mbit/s", "ambiguous"},
                   {"100Mb/s", "ambiguous"},
                   {"100", "no unit"},
                   {"100MB", "per second"},
                   {"1MB/min", "per second"},
                   {"0MB/s", "less than 1 kB/s"}});
}

TEST(Units, CountsAreWholeDecimalAndInRange) {
  for (const char* text : {"10", "010", "+10", "10.0", "1e1", "1_0"})
    EXPECT_EQ(parse_count(text, 1, 10, somewhere), 10) << text;
  EXPECT_EQ(parse_count("9223372036854775807", 0, INT64_MAX, somewhere), INT64_MAX);
  EXPECT_THROW(parse_count("9223372036854775808", 0, INT64_MAX, somewhere), InputError);
  expect_refusals([](const std::string& text) { parse_count(text, 1, 20, somewhere); },
                  {{"0", "from 1 to 20"},
                   {"21", "from 1 to 20"},
                   {"-5", "from 1"},
                   {"1.5", "whole"},
                   {"12ms", "whole"},
                   {"0x10", "whole"},
                   {"5,000", "thousands"},
                   {"5 000", "thousands"},
                   {"5.000", "thousands"}});
}

TEST(Units, NumbersAndChances) {
  EXPECT_EQ(parse_number("-12.625e1", -200, 0, somewhere), -126.25);
  EXPECT_EQ(parse_number("0.1", 0, 1, somewhere), 0.1);
  expect_refusals(
      [](const std::string& text) { parse_number(text, 0, 9, somewhere); },
      {{".nan", "not a number"}, {"inf", "not a number"}, {"1e400", "from 0 to 9"}, {"5m", "no unit"}});
  EXPECT_EQ(parse_billionths("0.1", somewhere), 100'000'000);
  EXPECT_EQ(parse_billionths("10 %", somewhere), 100'000'000);
  EXPECT_EQ(parse_billionths("1", somewhere), 1'000'000'000);
  expect_refusals([](const std::string& text) { parse_billionths(text, somewhere); },
                  {{"1.01", "0 to 1"}, {"101%", "0 to 1"}, {"-0.1", "0 to 1"}, {"1s", "0 to 1"}});
}

}  // namespace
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
