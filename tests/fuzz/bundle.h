#pragma once

#include <string>
#include <string_view>

#include "tests/support/scratch.h"

namespace levelsim::fuzz {

// Several files as one input, written to a temporary folder. A line "--> NAME" starts each.
class Bundle {
 public:
  // Whatever stands before the first such line is the file `first_name`.
  Bundle(std::string_view bytes, const std::string& first_name);

  const std::string& first_path() const { return first_path_; }

 private:
  void add(std::string_view name, std::string_view content);

  Scratch folder_;
  std::string first_path_;
};

}  // namespace levelsim::fuzz
