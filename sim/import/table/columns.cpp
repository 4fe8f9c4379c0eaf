#include "sim/import/table/columns.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/import/shared/names.h"

namespace levelsim::table {
namespace {

struct Spelling {
  Column column;
  std::string_view titles;  // in lower case, each between spaces
};

constexpr auto spellings = std::to_array<Spelling>({
    {Column::name, " name scene level map cell package scenename levelname mapname "},
    {Column::size, " size disksize sizeondisk filesize disk "},
    {Column::memory, " memory memorysize "},
    {Column::objects, " objects actors objectcount actorcount "},
    {Column::scripts, " scripts blueprints "},
    {Column::colliders, " colliders "},
    {Column::bodies, " bodies rigidbodies physicsbodies "},
    {Column::min_x, " minx xmin "},
    {Column::min_y, " miny ymin "},
    {Column::min_z, " minz zmin "},
    {Column::max_x, " maxx xmax "},
    {Column::max_y, " maxy ymax "},
    {Column::max_z, " maxz zmax "},
    {Column::x, " x "},
    {Column::y, " y "},
    {Column::width, " width "},
    {Column::height, " height "},
    {Column::neighbours, " neighbours neighbors links "},
    {Column::assets, " assets sharedassets "},
    {Column::type, " type kind "},
    {Column::space, " space "},
    {Column::persistent, " persistent alwaysloaded "},
    {Column::start, " start "},
});

constexpr auto size_units =
    std::to_array<std::string_view>({"bytes", "b", "kb", "mb", "gb", "kib", "mib", "gib"});
constexpr auto length_units = std::to_array<std::string_view>({"cm", "uu", "m", "km"});

std::span<const std::string_view> units_of(Column column) {
  if (column == Column::size || column == Column::memory) return size_units;
  if (column >= Column::min_x && column <= Column::height) return length_units;
  return {};
}

// Letter case, spaces and punctuation do not matter.
std::optional<std::pair<Column, std::string_view>> meaning_of(std::string_view title) {
  if (title.size() > 60) return std::nullopt;
  std::string letters = in_lower_case(title);
  std::erase_if(letters, [](char letter) {
    return std::string_view(" _-.:#()[]/\n").find(letter) != std::string_view::npos;
  });
  if (letters.empty()) return std::nullopt;
  for (const Spelling& spelling : spellings) {
    const auto spells = [&](const std::string& word) {
      return spelling.titles.find(" " + word + " ") != std::string_view::npos;
    };
    if (spells(letters)) return std::pair(spelling.column, "");
    for (const std::string_view unit : units_of(spelling.column)) {
      if (letters.ends_with(unit) && spells(letters.substr(0, letters.size() - unit.size())))
        return std::pair(spelling.column, unit);
    }
  }
  return std::nullopt;
}

}  // namespace

std::map<Column, Heading> read_headings(CsvReader& csv, std::vector<std::string>& unknown) {
  std::map<Column, Heading> headings;
  csv.find_header([](std::string_view cell) { return meaning_of(cell).has_value(); });
  for (std::size_t i = 0; i < csv.cells().size(); ++i) {
    const std::string& title = csv.cells()[i];
    const auto meaning = meaning_of(title);
    if (!meaning) {
      if (!title.empty()) unknown.push_back("'" + title + "'");
      continue;
    }
    const auto [heading, is_new] =
        headings.emplace(meaning->first, Heading{i, title, std::string(meaning->second)});
    if (!is_new) {
      throw InputError(csv.where(), fmt::format("the columns '{}' and '{}' mean the same; rename one",
                                                heading->second.title, title));
    }
  }
  if (!headings.contains(Column::name)) {
    throw InputError(csv.where(),
                     "no column is called 'name'; a table of scenes has a header such as "
                     "name, size (MB), objects, min x, min y, max x, max y, neighbours");
  }
  return headings;
}

}  // namespace levelsim::table
