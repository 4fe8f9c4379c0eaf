#include <filesystem>

#include "sim/import/import.h"
#include "sim/import/unreal/package/blueprint.h"
#include "sim/import/unreal/package/map.h"
#include "sim/world/world_file.h"
#include "targets.h"
#include "tests/support/scratch.h"

namespace levelsim::fuzz {
namespace {

const Scratch& harbour_copy() {
  static const Scratch folder;
  if (std::filesystem::is_empty(folder.path()))
    std::filesystem::copy(LEVELSIM_ROOT "/scenarios/tutorial/Harbour", folder.path(),
                          std::filesystem::copy_options::recursive);
  return folder;
}

}  // namespace

// Reading in memory lets the sanitizers see a step beyond the bytes, which a mapped file would hide.
void try_package(std::string_view bytes) {
  const unreal::Package package(bytes, "map.umap");
  package.hard_packages();
  unreal::read_map_calls(package);
  unreal::read_mesh_bounds(package);
  unreal::find_external_actor(package);
  std::vector<std::string> warnings;
  if (!unreal::read_map(
          package, [](const std::string&) { return std::nullopt; }, warnings))
    return;
  harbour_copy().write("Content/Maps/Harbour.umap", std::string(bytes));
  const ImportedWorld world = import_project({harbour_copy().path()});
  require_accepted([&] { parse_world(imported_yaml(world), "imported.yaml"); }, "an imported world loads");
  import_json(world);
}

}  // namespace levelsim::fuzz
