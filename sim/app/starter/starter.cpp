#include "sim/app/starter/starter.h"

#include <array>

namespace levelsim {

std::span<const StarterFile> starter_files() {
  static const auto files = std::to_array<StarterFile>({
#include "starter_rows.inc"
  });
  return files;
}

}  // namespace levelsim
