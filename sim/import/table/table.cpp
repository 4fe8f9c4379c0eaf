// Turns the rows of a CSV table into scenes and assets.

#include "sim/import/shared/importer.h"

#include <fmt/core.h>

#include <set>

#include "sim/base/text_file.h"
#include "sim/base/unit_text.h"
#include "sim/import/shared/extent.h"
#include "sim/import/shared/layout.h"
#include "sim/import/shared/names.h"
#include "sim/import/shared/project_folder.h"
#include "sim/import/table/columns.h"

namespace levelsim::table {
namespace {

constexpr std::size_t max_rows = 100'000;
constexpr std::int64_t assumed_bytes_an_object = 2000;

bool is_any_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view one) { return equal_ignoring_case(word, one); });
}

// The cells of the current row. Throws InputError.
class Row {
 public:
  Row(const CsvReader& csv, const std::map<Column, Heading>& headings) : csv_(csv), headings_(headings) {}

  // Empty also for what people write in place of nothing.
  std::string_view text(Column column) const {
    const auto heading = headings_.find(column);
    const std::string_view cell = heading == headings_.end() ? "" : csv_.cell(heading->second.index);
    return is_any_of(cell, {"-", "–", "—", "n/a", "#n/a"}) ? "" : cell;
  }

  std::int64_t count(Column column) const {
    if (text(column).empty()) return 0;
    return csv_.count(headings_.at(column).index, 0, Counts::max_count, headings_.at(column).title);
  }

  std::optional<Bytes> bytes(Column column) const {
    if (text(column).empty()) return std::nullopt;
    const Heading& heading = headings_.at(column);
    const bool is_bare = text(column).back() >= '0' && text(column).back() <= '9';
    if (is_bare && heading.unit.empty()) {
      fail(column, fmt::format("has no unit; add one, or call the column '{} (MB)'", heading.title));
    }
    if (is_bare && heading.unit.starts_with('b'))
      return Bytes{csv_.count(heading.index, 0, max_bytes.count, heading.title)};
    return parse_bytes(csv_.plain_number(heading.index, heading.title) + (is_bare ? heading.unit : ""),
                       csv_.where(), heading.title);
  }

  bool flag(Column column) const {
    if (is_any_of(text(column), {"yes", "y", "true", "x", "1", "on", "ja", "oui", "wahr", "vrai"}))
      return true;
    if (is_any_of(text(column), {"", "no", "n", "false", "0", "off", "nein", "non", "falsch", "faux"}))
      return false;
    fail(column, "is not yes or no");
  }

  std::vector<std::string> names(Column column) const {
    std::vector<std::string> found;
    for (std::string_view rest = text(column); !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find_first_of("|;,\n"));
      if (!trim_spaces(name).empty()) found.emplace_back(trim_spaces(name));
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
    return found;
  }

  std::optional<Box> bounds() const {
    constexpr auto lows = std::to_array({Column::min_x, Column::min_y, Column::min_z});
    constexpr auto highs = std::to_array({Column::max_x, Column::max_y, Column::max_z});
    constexpr auto corners = std::to_array({Column::x, Column::y}),
                   sizes = std::to_array({Column::width, Column::height});
    Box box = Box::flat(0, 0, 0, 0);
    int given = 0;
    for (int axis = 0; axis < 3; ++axis) {
      std::optional<double> low = centimetres(lows[axis]), high = centimetres(highs[axis]);
      if (axis < 2 && !low) low = centimetres(corners[axis]);
      const std::optional<double> size = axis < 2 && !high ? centimetres(sizes[axis]) : std::nullopt;
      if (low && size) high = std::round((*low + *size) * 1000) / 1000;
      if (!low && !high && !size) continue;
      if (!low || !high || *high < *low || (*high == *low && axis < 2)) {
        throw InputError(csv_.where(),
                         fmt::format("the bounds need a min {0} and a greater max {0}", "xyz"[axis]));
      }
      if (*high == *low) continue;
      box.min[axis] = *low;
      box.max[axis] = *high;
      given |= 1 << axis;
    }
    if (given == 0) return std::nullopt;
    if ((given & 3) != 3) throw InputError(csv_.where(), "the bounds need both x and y");
    return box;
  }

 private:
  std::optional<double> centimetres(Column column) const {
    if (text(column).empty()) return std::nullopt;
    const Heading& heading = headings_.at(column);
    const double scale = heading.unit == "km"  ? 1e5
                         : heading.unit == "m" ? 100
                                               : 1,
                 most = max_imported_coordinate / scale;
    return std::round(csv_.number(heading.index, -most, most, heading.title) * scale * 1000) / 1000;
  }

  [[noreturn]] void fail(Column column, std::string_view problem) const {
    throw InputError(csv_.where(),
                     fmt::format("{}: '{:.60}' {}", headings_.at(column).title, text(column), problem));
  }

  const CsvReader& csv_;
  const std::map<Column, Heading>& headings_;
};

class TableReader {
 public:
  TableReader(std::string_view text, const std::string& path) : path_(path), csv_(text, path) {}

  ImportedWorld read() {
    imported_.tool = "a table of scenes";
    imported_.entry = file_name_of(path_);
    imported_.units = "centimetres, z up";
    imported_.players.speed = 600;
    imported_.use_engine("unreal5");
    imported_.assumptions = {{"engine", "Unreal 5"},
                             {"players", "Unreal's default walk of 600 centimetres a second"}};
    read_rows();
    if (imported_.world.scenes.empty()) fail_for_want_of_scenes(path_, imported_);
    const std::map<std::string, SceneId> scenes = index_names(imported_.world.scenes);
    const std::map<std::string, AssetId> assets = index_names(imported_.world.assets);
    SceneJoins joins{.join_the_rest = !headings_.contains(Column::neighbours)};
    for (const SceneId scene : listed_.ids()) {
      const Listed& row = listed_[scene];
      for (const SceneId other : look_up(row.neighbours, scenes, row.where, "scene"))
        joins.links.emplace_back(scene, other);
      for (const AssetId asset : look_up(row.assets, assets, row.where, "asset"))
        imported_.world.scenes[scene].assets.push_back(asset);
    }
    place_scenes();
    joins.adjacent = touching_scenes(imported_);
    join_scenes(joins, imported_);
    choose_start();
    if (std::ranges::any_of(imported_.scene_notes, &SceneNotes::size_assumed)) {
      imported_.assumptions.push_back(
          {"size", fmt::format("{} B an object, where the table has none", assumed_bytes_an_object)});
    }
    return std::move(imported_);
  }

 private:
  struct Listed {
    Location where;
    std::vector<std::string> neighbours, assets;
    bool is_start = false;
  };

  void read_rows() {
    std::vector<std::string> unknown;
    headings_ = read_headings(csv_, unknown);
    if (!unknown.empty()) warn(csv_.where(), "these columns are not read: " + first_few(unknown));
    const std::vector<std::string> header = csv_.cells();
    for (std::size_t rows = 0; csv_.next(); ++rows) {
      if (rows == max_rows)
        throw InputError(csv_.where(), fmt::format("the table has over {} rows", max_rows));
      const Row row(csv_, headings_);
      const std::string name(row.text(Column::name));
      const auto filled =
          std::ranges::count_if(csv_.cells(), [](const std::string& cell) { return !cell.empty(); });
      if (csv_.cells() == header || csv_.cells()[0].starts_with("# ") ||
          is_any_of(name, {"total", "totals", "sum", "grand total"}))
        continue;
      try {
        if (name.empty()) throw InputError(csv_.where(), "this row has no name");
        // A note, or the heading of a group of rows.
        if (filled == 1 && (headings_.contains(Column::size) || headings_.contains(Column::objects)))
          throw InputError(csv_.where(), "this row has nothing but a name");
        if (std::any_of(csv_.cells().begin() + std::min(std::ssize(header), std::ssize(csv_.cells())),
                        csv_.cells().end(), [](const std::string& cell) { return !cell.empty(); })) {
          throw InputError(
              csv_.where(),
              fmt::format("this row has more cells than the header; put quotes around a cell that holds '{}'",
                          csv_.separator()));
        }
        read_row(row, name);
      } catch (const InputError& error) {
        imported_.warnings.push_back(
            fmt::format("{}; {} is left out", error.what(), name.empty() ? "it" : "'" + name + "'"));
      }
    }
  }

  void read_row(const Row& row, const std::string& name) {
    const std::optional<Bytes> size = row.bytes(Column::size), memory = row.bytes(Column::memory);
    if (equal_ignoring_case(row.text(Column::type), "asset")) {
      imported_.add_asset({name, size.value_or(Bytes{}), memory.value_or(size.value_or(Bytes{}))}, {});
      return;
    }
    const Counts counts{row.count(Column::objects), row.count(Column::scripts), row.count(Column::colliders),
                        row.count(Column::bodies)};
    const Bytes on_disk = size.value_or(std::min(Bytes{counts.objects * assumed_bytes_an_object}, max_bytes));
    Scene scene{.name = name,
                .bounds = row.bounds(),
                .size = on_disk,
                .memory = memory.value_or(on_disk),
                .counts = counts,
                .persistent = row.flag(Column::persistent)};
    listed_.add(
        {csv_.where(), row.names(Column::neighbours), row.names(Column::assets), row.flag(Column::start)});
    if (const std::string space(row.text(Column::space)); !space.empty())
      scene.space = imported_.space_named(unique_names({space}).front());
    imported_.add_scene(std::move(scene), {.source = imported_.entry, .size_assumed = !size});
  }

  // Makes the names unique, and returns them as written, in lower case.
  template <class Key, class Named>
  std::map<std::string, Key> index_names(Table<Key, Named>& rows) {
    std::map<std::string, Key> index;
    std::vector<std::string> names;
    for (const Named& row : rows) {
      index.emplace(in_lower_case(row.name), names.size());
      names.push_back(row.name);
    }
    names = unique_names(std::move(names));
    for (const Key id : rows.ids()) {
      if (rows[id].name != names[id.index()])
        warn({path_}, fmt::format("the name '{}' is repeated or unusable, so that row is called '{}'",
                                  rows[id].name, names[id.index()]));
      rows[id].name = names[id.index()];
    }
    return index;
  }

  template <class Key>
  std::set<Key> look_up(const std::vector<std::string>& names, const std::map<std::string, Key>& index,
                        const Location& where, std::string_view kind) {
    std::set<Key> found;
    for (const std::string& name : names) {
      if (const auto row = index.find(in_lower_case(name)); row != index.end()) {
        found.insert(row->second);
      } else {
        warn(where, fmt::format("the table has no {} called '{}'", kind, name));
      }
    }
    return found;
  }

  void place_scenes() {
    const bool all_persistent = std::ranges::all_of(imported_.world.scenes, &Scene::persistent);
    for (const SceneId id : listed_.ids()) {
      Scene& scene = imported_.world.scenes[id];
      // A persistent level spans the world, and standing in it would say nothing of what is near.
      if (scene.persistent && !all_persistent) {
        scene.bounds.reset();
      } else if (!scene.bounds) {
        make_walkable(id, imported_, true);
        give_own_space(id, imported_);
      }
    }
    if (std::ranges::any_of(imported_.scene_notes, &SceneNotes::bounds_assumed)) {
      imported_.assumptions.push_back(
          {"bounds", "a scene without any gets 4 s of walking, in a space of its own"});
    }
  }

  void choose_start() {
    for (const bool must_be_marked : {true, false}) {
      for (const SceneId id : listed_.ids()) {
        if (!imported_.world.scenes[id].bounds || (must_be_marked && !listed_[id].is_start)) continue;
        imported_.world.start = id;
        if (!must_be_marked)
          imported_.assumptions.push_back({"start", "the first scene that players can stand in"});
        return;
      }
    }
  }

  void warn(const Location& where, const std::string& cause) {
    imported_.warnings.emplace_back(InputError(where, cause).what());
  }

  std::string path_;
  CsvReader csv_;
  std::map<Column, Heading> headings_;
  ImportedWorld imported_;
  Table<SceneId, Listed> listed_;
};

}  // namespace
}  // namespace levelsim::table

namespace levelsim {

ImportedWorld import_table(const ProjectSource& source) {
  const std::string text = read_encoded_file(source.path, source.encoding);
  return table::TableReader(text, source.path).read();
}

}  // namespace levelsim
