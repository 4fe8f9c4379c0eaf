// Chunks that are named after their cell.

#include <charconv>
#include <set>

#include "sim/import/scenes/scene_map.h"
#include "sim/import/shared/names.h"

namespace levelsim {
namespace {

// "chunk_3_-1" is the form "chunk_#_#" with the numbers 3 and -1.
struct NumberedName {
  std::string form;
  std::vector<int> numbers;
};

// A dash is a minus after a separator or the letter of an axis, and else a separator itself.
bool ends_in_minus(std::string_view form) {
  if (!form.ends_with('-')) return false;
  form.remove_suffix(1);
  if (!form.empty() && std::string_view("xyz").find(form.back()) != form.npos)
    form.remove_suffix(1);
  else if (form.ends_with('#'))
    return false;
  return form.empty() || std::string_view("#_-,([ ").find(form.back()) != form.npos;
}

NumberedName split_numbers(const std::string& name) {
  NumberedName split;
  for (const char *at = name.data(), *end = at + name.size(); at != end;) {
    std::uint16_t number = 0;
    const auto [stop, error] = std::from_chars(at, end, number);
    if (error != std::errc()) {
      split.form += *at++;
      continue;
    }
    const bool is_negative = ends_in_minus(split.form);
    if (is_negative) split.form.pop_back();
    split.form += '#';
    split.numbers.push_back(is_negative ? -number : number);
    at = stop;
  }
  return split;
}

// Only separators and axes may stand between the numbers, which rules out "Level1Part2".
bool is_a_cell_name(const NumberedName& name, bool flat) {
  if (name.numbers.size() != 2 && (flat || name.numbers.size() != 3)) return false;
  return name.form.find_first_not_of("#_-,. xyz", name.form.find('#')) > name.form.rfind('#');
}

// By the cell's number along each of the world's axes.
using Grid = std::map<std::array<int, 3>, std::size_t>;

std::map<std::string, Grid> families_of_names(const EngineProject& project) {
  std::map<std::string, Grid> families;
  for (std::size_t index = 0; index < project.scenes.size(); ++index) {
    const EngineScene& scene = project.scenes[index];
    const NumberedName name = split_numbers(in_lower_case(stem_of(scene.file)));
    if (scene.is_piece || !is_a_cell_name(name, scene.flat)) continue;
    const std::vector<int>& at = name.numbers;
    families[folder_of(scene.file) + name.form].emplace(
        std::array{at.front(), at.back(), at.size() == 3 ? at[1] : 0}, index);
  }
  return families;
}

// "level_1_2" is the second stage of the first world, so a name must say more than two numbers.
bool is_a_grid(const std::string& form, const Grid& grid, const EngineProject& project) {
  constexpr auto cell_words =
      std::to_array<std::string_view>({"cell", "chunk", "tile", "sector", "grid", "terrain", "patch", "x"});
  const std::vector<std::string> words = words_of(file_name_of(form));
  if (grid.size() >= 2 && std::ranges::find_first_of(words, cell_words) != words.end()) return true;
  const bool has_origin = grid.contains({0, 0, 0}) || grid.begin()->first[0] < 0;
  return grid.size() >= 4 && has_origin && project.may_stream();
}

class GridLayout {
 public:
  GridLayout(const Grid& grid, SceneMap& map) : grid_(grid), map_(map) {}

  void lay_out(std::optional<double> stated_size) {
    const Point size = median_of([](const Box& box) { return box.max - box.min; });
    const Point centre = median_of([](const Box& box) { return box.centre(); });
    // Cells that were built where they belong are spread out, and the others lie on one another.
    const bool are_in_place = 2 * count_near(centre, size) <= grid_.size();
    const Point pitch = pitch_of(size, stated_size);
    for (const auto& [cell, index] : grid_) {
      PlacedScene& scene = map_.scenes[index];
      scene.is_place = scene.is_placed = scene.is_cell = true;
      if (!are_in_place) move_to_cell(cell, centre, pitch, scene);
      for (const int axis : {0, 1, 2}) {
        std::array next = cell;
        ++next[static_cast<std::size_t>(axis)];
        if (grid_.contains(next)) map_.side_by_side.emplace_back(index, grid_.at(next));
      }
    }
  }

 private:
  template <class Measure>
  Point median_of(const Measure& measure) const {
    Point median;
    for (const int axis : {0, 1, 2}) {
      std::vector<double> values;
      for (const auto& [cell, index] : grid_) values.push_back(measure(map_.scenes[index].bounds.box)[axis]);
      std::ranges::sort(values);
      median[axis] = values[values.size() / 2];
    }
    return median;
  }

  std::size_t count_near(Point centre, Point size) const {
    return static_cast<std::size_t>(std::ranges::count_if(grid_, [&](const auto& cell) {
      const Point away = map_.scenes[cell.second].bounds.box.centre() - centre;
      return std::abs(away.x) < size.x / 2 && std::abs(away.y) < size.y / 2;
    }));
  }

  // A script's constant may count tiles and not pixels, so it is believed only where the scenes allow it.
  Point pitch_of(Point size, std::optional<double> stated) const {
    const bool is_measured = !map_.scenes[grid_.begin()->second].bounds.is_assumed;
    if (!stated || (is_measured && std::abs(*stated - size.x) > size.x / 2)) return size;
    return {*stated, *stated, size.z};
  }

  static void move_to_cell(const std::array<int, 3>& cell, Point centre, Point pitch, PlacedScene& scene) {
    Box& box = scene.bounds.box;
    const Point offset{cell[0] * pitch.x, cell[1] * pitch.y, box.is_flat() ? 0 : cell[2] * pitch.z};
    if (length(offset) > max_imported_coordinate) return;
    box = box.moved(offset);
    for (const int axis : {0, 1}) {
      const double first = centre[axis] - pitch[axis] / 2, steps = cell[static_cast<std::size_t>(axis)];
      box.min[axis] = to_thousandths(first + steps * pitch[axis]);
      box.max[axis] = to_thousandths(first + (steps + 1) * pitch[axis]);
    }
    // The swap of y and z undoes itself.
    scene.placement.origin = to_world_axes(box.is_flat())(offset);
  }

  const Grid& grid_;
  SceneMap& map_;
};

}  // namespace

void lay_out_grids(const EngineProject& project, SceneMap& map) {
  std::set<std::size_t> replacing;
  for (const SceneLink& link : map.links) {
    if (link.loading == Loading::replaces) replacing.insert(link.to);
  }
  const auto is_accounted_for = [&](const auto& cell) {
    return replacing.contains(cell.second) || map.scenes[cell.second].is_placed;
  };
  for (const auto& [form, grid] : families_of_names(project)) {
    if (is_a_grid(form, grid, project) && std::ranges::none_of(grid, is_accounted_for))
      GridLayout(grid, map).lay_out(project.habits.cell_size);
  }
}

}  // namespace levelsim
