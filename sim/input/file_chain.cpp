#include "sim/input/file_chain.h"

#include <filesystem>

#include "sim/input/fields.h"

namespace levelsim {

Node FileChain::follow(const Node& reference) {
  constexpr std::size_t longest_chain = 64;
  const std::string path = as_path(reference);
  if (!is_existing_path(path)) reference.fail("there is no file '" + path + "'");
  std::string circle;
  for (const std::string& earlier : paths_) {
    std::error_code ignored;
    if (!circle.empty() || std::filesystem::equivalent(earlier, path, ignored)) circle += earlier + " -> ";
  }
  if (!circle.empty()) reference.fail("these files go in a circle: " + circle + path);
  if (paths_.size() == longest_chain) reference.fail("too many files are based on one another");
  paths_.push_back(path);
  sources_.push_back(path);
  return read_document(path, -static_cast<int>(paths_.size()));
}

bool is_existing_path(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

}  // namespace levelsim
