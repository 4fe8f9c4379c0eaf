#include "workload.h"

#include <fmt/os.h>

#include <cstdlib>
#include <system_error>

namespace levelsim::speed {

Workload::Workload(const Size& size) {
  std::string pattern = std::filesystem::temp_directory_path() / "levelsim-speed-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category(), pattern);
  folder_ = pattern;
  std::filesystem::copy(SPEED_SCENARIOS "/rules.yaml", folder_);

  fmt::ostream grid = fmt::output_file(world());
  const auto print_each = [&](const char* line, int margin) {
    for (int y = 0; y < size.rows; ++y) {
      for (int x = 0; x < size.columns; ++x) {
        grid.print(fmt::runtime(line), x, y, x * 100 - margin, y * 100 - margin, x * 100 + 100 + margin,
                   y * 100 + 100 + margin);
      }
    }
  };
  grid.print("format: 1\nextends: rules.yaml\nscenes:\n");
  print_each("  s{0}_{1}: {{bounds: {{min: [{2}, {3}], max: [{4}, {5}]}}, size: 20MB, objects: 2000}}\n", 0);
  grid.print("volumes:\n");
  print_each("  v{0}_{1}: {{scenes: [s{0}_{1}], box: {{min: [{2}, {3}], max: [{4}, {5}]}}}}\n", 40);

  fmt::output_file(scenario())
      .print(R"(return {{ world = "grid.yaml", run = function(sim)
                  sim:roam({{ players = {}, duration = "{}h", actions = {{ "walk" }} }})
                end }})",
             size.players, size.hours);
}

Workload::~Workload() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

}  // namespace levelsim::speed
