#include "sim/import/unreal/package/map.h"

#include <set>

namespace levelsim::unreal {
namespace {

// The systems whose custom versions change what is read here.
constexpr Guid release_system{0x9C54D522, 0xA8264FBE, 0x94210746, 0x61B482D0};
constexpr Guid tile_system{0x601D1886, 0xAC644F84, 0xAA16D3DE, 0x0DEAC7D6};

const PackageObject* export_of_class(const Package& package, std::string_view class_name) {
  const auto found = std::ranges::find(package.exports(), class_name, &PackageObject::class_name);
  return found == package.exports().end() ? nullptr : &*found;
}

// The distinct exports in a counted list, which may also hold nulls, repeats and imports.
std::vector<const PackageObject*> read_export_list(const Package& package, Cursor& cursor) {
  std::vector<const PackageObject*> objects;
  std::set<const PackageObject*> seen;
  for (std::size_t left = cursor.count(4); left > 0; --left) {
    const PackageObject* object = package.find(package.read_ref(cursor));
    if (object != nullptr && object->is_export() && seen.insert(object).second) objects.push_back(object);
  }
  return objects;
}

StreamingLevel read_streaming_level(const Package& package, const PackageObject& object) {
  const Properties properties(package, &object), transform = properties.fields("LevelTransform");
  StreamingLevel level{
      .package = properties.text("WorldAsset"),
      .always_loaded = object.class_name == "LevelStreamingAlwaysLoaded",
      .initially_loaded = properties.flag("bInitiallyLoaded"),
      .blocks = properties.flag("bShouldBlockOnLoad"),
      .transform = Affine::of(transform.point("Translation"), transform.quaternion("Rotation"),
                              transform.point("Scale3D", {1, 1, 1}))};
  for (const PackageObject* volume : properties.objects("EditorStreamingVolumes"))
    level.volumes.push_back(volume->name);
  if (const std::optional<double> seconds = properties.number("MinTimeBetweenVolumeUnloadRequests"))
    level.unload_interval = std::chrono::milliseconds(std::llround(std::clamp(*seconds, 0.0, 1e6) * 1000));
  return level;
}

Tile read_tile(const Package& package, Cursor cursor) {
  Tile tile;
  for (int axis = 0; axis < (package.versions().of(tile_system) > 0 ? 3 : 2); ++axis)
    tile.position[axis] = cursor.int32();
  tile.bounds = read_box(package, cursor);
  cursor.text();  // the layer's name
  cursor.skip(12);
  const double distance = cursor.int32();
  if (cursor.int32() != 0) tile.distance = std::clamp(distance, 1.0, max_imported_coordinate);
  cursor.skip(4);  // hidden in the editor
  tile.parent = cursor.text();
  return tile;
}

// The defaults are the engine's, which a file leaves out.
std::vector<Grid> read_grids(const Package& package) {
  const PackageObject* object = export_of_class(package, "WorldPartition");
  const Properties partition(package, object);
  if (object == nullptr || !partition.flag("bEnableStreaming", true)) return {};
  std::vector<Grid> grids;
  const auto add = [&](std::string name, const Properties& settings, double usual_size) {
    const auto length = [&](std::string_view key, double usual) {
      return std::clamp(settings.number(key).value_or(usual), 100.0, max_imported_coordinate);
    };
    grids.push_back({std::move(name), length("CellSize", usual_size), length("LoadingRange", 25'600)});
  };
  const PackageObject* hash_object = partition.object("RuntimeHash");
  const Properties hash(package, hash_object);
  for (const Properties& grid : hash.structs("Grids")) add(grid.text("GridName"), grid, 12'800);
  std::set<const PackageObject*> layers;
  for (const Properties& grid : hash.structs("RuntimePartitions")) {
    const PackageObject* layer = grid.object("MainLayer");
    if (layers.insert(layer).second) add(grid.text("Name"), Properties(package, layer), 25'600);
  }
  const bool is_hash_set =
      hash_object != nullptr && hash_object->class_name == "WorldPartitionRuntimeHashSet";
  if (grids.empty()) add("MainGrid", Properties(package, nullptr), is_hash_set ? 25'600 : 12'800);
  return grids;
}

}  // namespace

std::optional<Map> read_map(const Package& package, const MeshBounds& mesh_bounds,
                            std::vector<std::string>& warnings) {
  const PackageObject *level = export_of_class(package, "Level"), *world = export_of_class(package, "World");
  if (level == nullptr || world == nullptr) return std::nullopt;
  const Properties level_properties(package, level);
  Map map{.has_external_actors = level_properties.flag("bUseExternalActors"),
          .is_composition = export_of_class(package, "WorldComposition") != nullptr,
          .grids = read_grids(package)};

  // Not every object in the level is an actor, so its list is needed.
  Cursor cursor = level_properties.native_data();
  if (package.versions().of(release_system) < 3) cursor.skip(4);  // the list's owner
  const std::vector<const PackageObject*> actors = read_export_list(package, cursor);
  map.actors = read_actors(package, actors, mesh_bounds, warnings);
  const PackageObject* settings = level_properties.object("WorldSettings");
  if (settings == nullptr && !actors.empty()) settings = actors.front();
  map.has_game_mode = Properties(package, settings).object("DefaultGameMode") != nullptr;

  cursor = Properties(package, world).native_data();
  cursor.skip(4);                     // its level
  read_export_list(package, cursor);  // objects that it keeps alive
  for (const PackageObject* object : read_export_list(package, cursor))
    map.sublevels.push_back(read_streaming_level(package, *object));
  if (package.tile_record()) map.tile = read_tile(package, *package.tile_record());
  return map;
}

}  // namespace levelsim::unreal
