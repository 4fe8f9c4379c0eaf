#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "levelsim/ids.h"

namespace levelsim {

// Text that a run comes up with: players, participants, check names, state.
using Name = Id<struct NameTag>;

// Equal texts get equal names, numbered in order of first use. A view of a text lasts until its name is
// forgotten.
class Names {
 public:
  Names() = default;
  Names(const Names&) = delete;
  Names& operator=(const Names&) = delete;

  Name intern(std::string_view text);
  // Empty for no name.
  std::string_view operator[](Name name) const { return name ? texts_[name] : std::string_view(); }
  std::size_t size() const { return texts_.size(); }

  // Lets a later text have the name's number. Nothing may hold the name any more.
  void forget(Name name);
  std::size_t in_use() const { return names_.size(); }

 private:
  std::map<std::string, Name, std::less<>> names_;
  Table<Name, std::string_view> texts_;
  std::vector<Name> forgotten_;
};

// Parties to a wait that no scenario declares.
inline constexpr std::string_view streaming_name = "streaming";
inline constexpr std::string_view scenario_name = "scenario";
inline constexpr std::string_view host_name = "host";  // also what that machine is called
inline constexpr std::string_view driver_name = "the driver";

inline Name Names::intern(std::string_view text) {
  auto found = names_.lower_bound(text);
  if (found == names_.end() || found->first != text) {
    const Name name = forgotten_.empty() ? Name(texts_.size()) : forgotten_.back();
    if (!forgotten_.empty()) forgotten_.pop_back();
    found = names_.emplace_hint(found, text, name);
    texts_.grow_to(name) = found->first;
  }
  return found->second;
}

inline void Names::forget(Name name) {
  names_.erase(names_.find(texts_[name]));
  texts_[name] = {};
  forgotten_.push_back(name);
}

}  // namespace levelsim
