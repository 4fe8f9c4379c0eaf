#pragma once

#include "sim/import/import.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim::unreal {

// The settings in a project's Config folder, for Windows.
class Config {
 public:
  // A file that cannot be read adds a warning.
  Config(const ProjectFolder& folder, std::vector<std::string>& warnings);

  // The package that a key of the Maps & Modes settings names, such as GameDefaultMap; or empty.
  std::string package_of(std::string_view key) const;
  // The packages in "List of maps to include in a packaged build".
  std::vector<std::string> maps_to_cook() const;
  // Lays the s.* and gc.* variables over the engine's defaults. A value that is no number adds a warning.
  void apply_streaming(World& world) const;
  bool streams_in_background() const { return variable("s.UseBackgroundLevelStreaming").value_or(1) != 0; }

 private:
  struct Line {
    std::string section, key, value;
    char operation = 0;  // the sign before the key of a list: + . - !
    Location where;
  };

  void read_file(const std::string& text, const std::string& path);
  const Line* last(std::string_view section, std::string_view key) const;
  std::optional<double> variable(std::string_view name) const;
  void apply_slicing(std::string_view limit, std::string_view granularity, Slicing& slicing) const;

  std::vector<Line> lines_;
  std::vector<std::string>& warnings_;
};

}  // namespace levelsim::unreal
