#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace levelsim {

// What becomes of the running scene when another is loaded.
enum class Loading : std::uint8_t {
  unknown,
  replaces,
  adds,     // both stay
  streams,  // both stay, but the script that adds scenes also unloads some
};

constexpr bool is_additive(Loading loading) {
  return loading == Loading::adds || loading == Loading::streams;
}

// Stands for a file in a mention of the scene that follows the running one in the build list.
inline constexpr std::string_view next_in_build = "<next>";

// The other files that one file names.
struct FileReferences {
  struct Mention {
    std::string property, file;
    Loading loading = Loading::unknown;
    bool is_listed = false;  // one of many that a pattern or a table names, so not a way from here to there
    std::string function;    // of the script that names it
  };

  std::vector<std::string> parts;    // instanced in it
  std::vector<std::string> uses;     // loaded with it, unless they are levels
  std::vector<Mention> mentions;     // only named, as a door names its far side
  std::vector<std::string> scripts;  // and other files that are not loaded with it, but whose mentions count
};

// What a scene comes to once references are followed. The lists have the nearest first.
struct SceneReach {
  std::vector<std::string> files;              // to be read, from the scene's own on
  std::vector<FileReferences::Mention> links;  // each file that it names, once
  std::vector<std::string> held;               // the levels that are instanced in it, if it is none itself
  std::vector<std::string> scripts;
};

class FileGraph {
 public:
  // `read` is called once a file. One for which it throws InputError names no other.
  explicit FileGraph(std::function<FileReferences(const std::string& file)> read) : read_(std::move(read)) {}

  const FileReferences& references_of(const std::string& file);
  SceneReach reach_of(const std::string& scene, const std::set<std::string>& levels);

 private:
  std::function<FileReferences(const std::string&)> read_;
  std::map<std::string, FileReferences> known_;
};

}  // namespace levelsim
