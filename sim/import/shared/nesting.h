#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/input_error.h"
#include "sim/import/shared/project_folder.h"

namespace levelsim {

// Files that hold instances of one another. Each is expanded once, however often it is used.
template <class Expanded>
class NestedFiles {
 public:
  static constexpr std::size_t max_depth = 100;

  // `plural` is what the engine calls such files.
  NestedFiles(const ProjectFolder& folder, std::string plural, std::vector<std::string>& warnings)
      : folder_(folder), plural_(std::move(plural)), warnings_(warnings) {}

  // Null, with a warning, if the file holds itself, lies too deep or makes `expand` throw InputError.
  template <class Expand>
  const Expanded* get(const std::string& file, const Expand& expand) {
    if (const auto known = done_.find(file); known != done_.end())
      return known->second ? &*known->second : nullptr;
    if (const auto first = std::ranges::find(open_, file); first != open_.end()) {
      return cut(file, fmt::format("these {} form a cycle: {} -> {}", plural_,
                                   fmt::join(first, open_.end(), " -> "), file));
    }
    if (open_.size() == max_depth)
      return cut(file, fmt::format("{} nest more than {} deep here", plural_, max_depth));
    open_.push_back(file);
    std::optional<Expanded> expanded;
    try {
      expanded = expand(file);
    } catch (const InputError& error) {
      warnings_.push_back(
          fmt::format("{}; it is left out, and an instance of it counts as one object", error.what()));
    }
    open_.pop_back();
    const std::optional<Expanded>& kept = done_[file] = std::move(expanded);
    return kept ? &*kept : nullptr;
  }

 private:
  const Expanded* cut(const std::string& file, const std::string& cause) {
    warnings_.push_back(
        fmt::format("{}: {}; the innermost instance counts as one object", folder_.path_of(file), cause));
    return nullptr;
  }

  const ProjectFolder& folder_;
  std::string plural_;
  std::vector<std::string>& warnings_;
  std::vector<std::string> open_;
  std::map<std::string, std::optional<Expanded>> done_;
};

}  // namespace levelsim
