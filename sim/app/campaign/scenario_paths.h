#pragma once

#include <string>
#include <vector>

namespace levelsim {

// The files themselves, and for each folder the .lua files below it in sorted order, without those under a
// name that starts with "_" or ".". Links to folders are followed, and none comes twice. Throws InputError
// for a folder that has none.
std::vector<std::string> find_scenarios(const std::vector<std::string>& paths);

// The world files below the folders among `paths` that are not among `used`.
std::vector<std::string> unused_worlds(const std::vector<std::string>& paths,
                                       const std::vector<std::string>& used);

// Each file's name without its extension, after as many of its folders as it takes to tell it from the rest.
std::vector<std::string> scenario_names(const std::vector<std::string>& files);

struct NamedScenario {
  std::string path, name;
};

// The scenarios at `paths` that match any filter, or all if there is none. Filters change no name. A filter
// is text within the name or the path below the given folder, or a shell pattern for the whole of either.
// Throws InputError for one that matches nothing.
std::vector<NamedScenario> choose_scenarios(const std::vector<std::string>& paths,
                                            const std::vector<std::string>& filters);

}  // namespace levelsim
