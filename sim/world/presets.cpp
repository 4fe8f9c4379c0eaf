#include "sim/world/presets.h"

#include <array>

#include "sim/base/unit_text.h"

namespace levelsim {
namespace {

constexpr auto built_in_presets = std::to_array<Preset>({
#include "preset_rows.inc"
});

struct PresetAlias {
  std::string_view alias, name;
};

constexpr auto preset_aliases = std::to_array<PresetAlias>({
    {"playstation4", "ps4"},
    {"playstation5", "ps5"},
    {"xb1", "xbox_one"},
    {"xbone", "xbox_one"},
    {"xboxseriesx", "xbox_series"},
    {"xsx", "xbox_series"},
    {"nintendoswitch", "switch"},
    {"steamdeck", "steam_deck_microsd"},
    {"steamdecksd", "steam_deck_microsd"},
    {"sata", "sata_ssd"},
    {"ssd", "sata_ssd"},
    {"nvmessd", "nvme"},
    {"mobile", "phone"},
    {"ue4", "unreal4"},
    {"ue5", "unreal5"},
    {"unrealengine4", "unreal4"},
    {"unrealengine5", "unreal5"},
    {"unity3d", "unity"},
});

bool is_spelling_of(std::string_view typed, std::string_view name) {
  const auto squeezed = [](std::string_view text) {
    std::string letters(text);
    std::erase_if(letters, [](char c) { return c == ' ' || c == '-' || c == '_'; });
    return letters;
  };
  return equal_ignoring_case(squeezed(typed), squeezed(name));
}

}  // namespace

Node Preset::document() const { return parse_document(text, {.name = "preset " + std::string(name)}); }

std::optional<Preset> find_preset(PresetKind kind, std::string_view name) {
  for (const PresetAlias& row : preset_aliases) {
    if (is_spelling_of(name, row.alias)) name = row.name;
  }
  for (const Preset& preset : built_in_presets) {
    if (preset.kind == kind && is_spelling_of(name, preset.name)) return preset;
  }
  return std::nullopt;
}

std::vector<std::string_view> preset_names(PresetKind kind) {
  std::vector<std::string_view> names;
  for (const Preset& preset : built_in_presets) {
    if (preset.kind == kind) names.push_back(preset.name);
  }
  return names;
}

}  // namespace levelsim
