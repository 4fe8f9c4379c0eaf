#include "sim/model/names.h"

namespace levelsim {

Name Names::intern(std::string_view text) {
  auto found = names_.lower_bound(text);
  if (found == names_.end() || found->first != text) {
    const Name name = forgotten_.empty() ? Name(texts_.size()) : forgotten_.back();
    if (!forgotten_.empty()) forgotten_.pop_back();
    found = names_.emplace_hint(found, text, name);
    texts_.grow_to(name) = found->first;
  }
  return found->second;
}

void Names::forget(Name name) {
  names_.erase(names_.find(texts_[name]));
  texts_[name] = {};
  forgotten_.push_back(name);
}

}  // namespace levelsim
