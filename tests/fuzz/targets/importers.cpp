#include "bundle.h"
#include "sim/import/import.h"
#include "sim/world/world_file.h"
#include "targets.h"

namespace levelsim::fuzz {

// The name of the bundle's first file picks the importer.
void try_project(std::string_view bytes) {
  const Bundle bundle(bytes, "scenes.csv");
  const ImportedWorld world = import_project({bundle.first_path(), bytes.size() % 2 == 0});
  const std::string yaml = imported_yaml(world);
  require_accepted([&] { parse_world(yaml, "imported.yaml"); }, "an imported world loads");
  require(is_untouched_import(yaml), "an imported world is known for one");
  import_json(world);
  import_summary(world);
}

}  // namespace levelsim::fuzz
