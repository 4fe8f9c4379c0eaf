#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace levelsim {

// The other files that one file names.
struct FileReferences {
  struct Mention {
    std::string property, file;
  };

  std::vector<std::string> parts;  // instanced in it
  std::vector<std::string> uses;   // loaded with it, unless they are levels
  std::vector<Mention> mentions;   // only named, as a door names its far side
};

// What a scene comes to once references are followed. Both lists have the nearest first.
struct SceneReach {
  std::vector<std::string> files;  // to be read, from the scene's own on
  std::vector<std::string> links;  // the levels that it names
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
