#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "sim/base/yaml_reader.h"

namespace levelsim {

// Gives the figures that a world or a platform leaves out.
inline constexpr std::string_view default_platform = "sata_ssd";

enum class PresetKind : std::uint8_t { platform, engine };

// A file from presets/, built into the program.
struct Preset {
  PresetKind kind;
  std::string_view name;
  std::string_view text;

  Node document() const;
};

// By its name or a common alias, whatever the letter case, spaces, dashes and underscores.
std::optional<Preset> find_preset(PresetKind kind, std::string_view name);
// In alphabetical order.
std::vector<std::string_view> preset_names(PresetKind kind);

}  // namespace levelsim
