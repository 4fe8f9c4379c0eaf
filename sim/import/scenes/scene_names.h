#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

namespace levelsim {

// Finds scene files by what scripts and properties call them: a name, or a path with or without its ending.
class SceneNames {
 public:
  explicit SceneNames(std::span<const std::string> files);

  // One scene or none. Of two with one name it is the earlier.
  std::vector<std::string> called(std::string_view name) const;
  // The scene that the text is the name of, or else those whose names stand in it, as in "Cave:north".
  std::vector<std::string> named_in(std::string_view text) const;
  // The scenes that a text with gaps may come to. None if too little of it is written out.
  std::vector<std::string> matching(std::string_view pattern) const;

 private:
  std::vector<std::string> files_;
  std::map<std::string, std::string, std::less<>> files_by_name_;
};

}  // namespace levelsim
