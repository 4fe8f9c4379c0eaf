#pragma once

#include <set>

#include "sim/import/shared/project_folder.h"
#include "sim/import/unreal/package/blueprint.h"
#include "sim/import/unreal/package/map.h"

namespace levelsim::unreal {

// A map with its external actors.
struct MapFile : Map {
  std::string file;
};

// The packages of a project and of its plug-ins. What cannot be read adds a warning.
class Content {
 public:
  struct Links {
    std::vector<std::string> files;      // loaded with it
    std::vector<std::string> soft_maps;  // the packages of the maps that it has soft references to
    MapCalls calls;
  };

  // `entry` is the .uproject or .uplugin file in the folder's root.
  Content(const ProjectFolder& folder, const std::string& entry, std::vector<std::string>& warnings);

  const std::vector<MapFile>& maps() const { return maps_; }
  // By package or by bare name, in any letter case, and through redirectors. Null if there is none.
  const MapFile* find_map(std::string_view name) const;
  // The file of a package. Empty for one of the engine's, and for code.
  std::string file_of(std::string_view package) const;
  // These files, and all that are loaded with them but for other maps.
  std::vector<std::string> loaded_with(const std::set<std::string>& files);
  // Of a file that `loaded_with` has returned.
  const Links& links_in(const std::string& file) const { return links_.at(file); }
  // Whether the game's C++ changes maps, in which case any map may be opened.
  bool code_opens_maps() const;

  // The newest of any map: the version of its layout, and that of the editor which saved it.
  std::int32_t ue5_version() const { return ue5_version_; }
  std::array<int, 2> editor_version() const { return editor_version_; }

 private:
  std::vector<std::pair<std::string, std::string>> mount(const std::string& name, const std::string& folder);
  void add_map(const std::string& package, const std::string& file);
  void add_external_actors(const std::string& package, MapFile& map);
  std::optional<Box> bounds_of_mesh(const std::string& package);
  const Links& links_of(const std::string& file);
  void note_links(const std::string& file, const Package& package);

  const ProjectFolder& folder_;
  std::vector<std::string>& warnings_;
  // The keys of these four are in lower case, since the engine ignores it.
  std::map<std::string, std::string> mounts_;  // the folder of each root, such as "/game/"
  std::map<std::string, std::string> files_;   // by package
  std::map<std::string, std::size_t> map_indices_;
  std::map<std::string, std::string> redirects_;
  std::vector<MapFile> maps_;
  std::map<std::string, Links> links_;
  std::map<std::string, std::optional<Box>> meshes_;
  MeshBounds mesh_bounds_;
  std::int32_t ue5_version_ = 0;
  std::array<int, 2> editor_version_{};
};

}  // namespace levelsim::unreal
