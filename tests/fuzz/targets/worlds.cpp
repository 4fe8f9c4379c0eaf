#include "bundle.h"
#include "levelsim/c/convert.h"
#include "sim/base/text_file.h"
#include "sim/world/world_file.h"
#include "targets.h"

namespace levelsim::fuzz {

void try_world(std::string_view bytes) {
  const Bundle bundle(bytes, "world.yaml");
  const std::string text = read_text_file(bundle.first_path());
  require(text.find_first_of(std::string_view("\r\0", 2)) == std::string::npos, "decoded text is plain");

  const Setup setup(read_world(bundle.first_path()));
  World unbaked;
  const c::Problem problem = c::unbake(c::bake(setup.world), unbaked);
  require(!problem, "a world that loads can be baked: " + problem.value_or(""));
}

}  // namespace levelsim::fuzz
