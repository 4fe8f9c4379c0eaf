#pragma once

#include <string>
#include <vector>

#include "sim/input/document.h"

namespace levelsim {

// Files of which each names the next as its base.
class FileChain {
 public:
  // The path of each file read is appended to `sources`.
  explicit FileChain(std::vector<std::string>& sources) : sources_(sources) {}

  void start_at(const std::string& path) { paths_.push_back(path); }
  // Reads the file that the node names, as a layer below all the others. Throws InputError on a circle.
  Node follow(const Node& reference);

 private:
  std::vector<std::string>& sources_;
  std::vector<std::string> paths_;
};

bool is_existing_path(const std::string& path);

}  // namespace levelsim
