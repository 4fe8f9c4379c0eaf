#include "sim/base/csv_reader.h"

#include "tests/support/input_errors.h"

namespace levelsim {
namespace {

// Each row as "line:cell|cell".
std::string rows_of(const std::string& text, char separator = ',') {
  CsvReader csv(text, "t.csv", separator);
  std::string rows;
  while (csv.next()) {
    rows += std::to_string(csv.where().line) + ":";
    for (const std::string& cell : csv.cells()) rows += cell + "|";
    rows.back() = ' ';
  }
  return rows;
}

CsvReader first_row(std::string_view text) {
  CsvReader csv(text, "t.csv", text.find(';') != text.npos ? ';' : text.back());
  csv.next();
  return csv;
}

TEST(Csv, SplitsRowsAndKeepsTheirLines) {
  EXPECT_EQ(rows_of("a,b\n\n , \n1, 2 ,\n"), "1:a|b 4:1|2| ");
  EXPECT_EQ(rows_of("a;b\n1,5;2,5", ';'), "1:a|b 2:1,5|2,5 ");
  EXPECT_EQ(rows_of("a\tb\n\t1;2", '\t'), "1:a|b 2:|1;2 ");
  EXPECT_EQ(rows_of("sep=|\na,b|c"), "2:a,b|c ");
  EXPECT_EQ(rows_of("\"a,\"\"b\"\"\nc\"\nd,5\",\"\""), "1:a,\"b\"\nc 3:d|5\"| ");
  expect_refusals([](const std::string& text) { rows_of(text); },
                  {{"a\n\"b\n", "t.csv:2: a quote opens here"},
                   {"\"Boss\" room,1\nb,2\n\"c\",3\n", "t.csv:1: a quote opens here"},
                   {std::string(CsvReader::max_columns, ','), "over 16384 cells"}});
}

TEST(Csv, TheHeaderIsFoundBelowTitlesAndSettlesTheSeparator) {
  CsvReader csv("size\nRooms, caves\nby Ann, May\nname;SIZE\nhall;1,5\n", "t.csv");
  EXPECT_FALSE(csv.find_header([](std::string_view) { return false; }));
  ASSERT_TRUE(csv.find_header([](std::string_view cell) { return cell.size() == 4 && cell != "hall"; }));
  EXPECT_EQ(csv.where().line, 4);
  EXPECT_EQ(csv.column("size"), 1U);
  ASSERT_TRUE(csv.next());
  EXPECT_EQ(csv.number(1, 0, 9, "size"), 1.5);
  EXPECT_EQ(csv.cell(2), "");
}

TEST(Csv, ADecimalCommaDoesNotSplitTheOnlyColumn) {
  CsvReader csv("time\n16,5\n", "t.csv");
  ASSERT_TRUE(csv.find_header([](std::string_view cell) { return cell == "time"; }) && csv.next());
  EXPECT_EQ(csv.number(0, 0, 99, "time"), 16.5);
}

TEST(Csv, NumbersAreReadInTheTablesOwnStyle) {
  const std::pair<std::string_view, double> cases[] = {
      {"1.234,5;", 1234.5}, {"\"1,234.5\",", 1234.5}, {"1 234,5;", 1234.5},   {"-1'234;", -1234},
      {"1,234;", 1.234},    {"1.234,", 1.234},        {"1.234;0,5", 1234},    {"1.234;0.5", 1.234},
      {"0,125\t", 0.125},   {"1,5E+03;", 1500},       {"1.234.567;", 1234567}};
  for (const auto& [text, value] : cases) EXPECT_EQ(first_row(text).number(0, -1e9, 1e9, "x"), value) << text;
  EXPECT_EQ(first_row("12.000;").count(0, 0, 99'999, "n"), 12'000);
  EXPECT_EQ(first_row("\"12,000\",").count(0, 0, 99'999, "n"), 12'000);
  EXPECT_EQ(first_row("1,5 MB;").plain_number(0, "size"), "1.5 MB");
  expect_refusals([](const std::string& text) { first_row(text).number(0, 0, 1e9, "x"); },
                  {{"1.234;", "t.csv:1: x: '1.234' may be a fraction or thousands"},
                   {"nan;", "not a number"},
                   {"1e999;", "not from 0"},
                   {"1,2,3;", "not a plain number"}});
}

}  // namespace
}  // namespace levelsim
