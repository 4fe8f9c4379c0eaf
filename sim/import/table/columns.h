#pragma once

#include <map>

#include "sim/base/csv_reader.h"

namespace levelsim::table {

enum class Column : std::uint8_t {
  name,
  size,
  memory,
  objects,
  scripts,
  colliders,
  bodies,
  min_x,
  min_y,
  min_z,
  max_x,
  max_y,
  max_z,
  x,
  y,
  width,
  height,
  neighbours,
  assets,
  type,
  space,
  persistent,
  start
};

struct Heading {
  std::size_t index = 0;
  std::string title;
  std::string unit;  // in lower case, from a title such as "Size (MB)" or "min_x_m"; empty if it has none
};

// Moves `csv` to its header row. Titles that mean nothing here go into `unknown`. Throws InputError.
std::map<Column, Heading> read_headings(CsvReader& csv, std::vector<std::string>& unknown);

}  // namespace levelsim::table
