#pragma once

#include <functional>

#include "sim/input/import/unity/hierarchy.h"

namespace levelsim::unity {

// An instance is copied part by part, so that removals and overrides find their objects. Past these limits it
// is abridged to its prefab's total instead, which keeps time and memory from growing with the expansion.
struct ExpansionLimits {
  std::size_t parts_a_copy = 20'000, parts_a_file = 200'000;
  std::size_t parts_with_removals = 1'000'000;  // replaces both, since only a copy gives the true counts
};

struct ExpansionContext {
  // Null for a model, and for a prefab that is absent or unreadable.
  std::function<const Hierarchy*(std::string_view guid)> prefab_of;
  std::function<void(const std::string& warning)> warn;
  ExpansionLimits limits;
};

// The text of a scene or prefab. Throws InputError, which names `path`.
Hierarchy expand(std::string_view text, const std::string& path, bool is_prefab,
                 const ExpansionContext& context);

}  // namespace levelsim::unity
