#include "sim/model/names.h"

namespace levelsim {

Name Names::intern(std::string_view text) {
  auto found = names_.lower_bound(text);
  if (found == names_.end() || found->first != text) {
    found = names_.emplace_hint(found, text, Name(texts_.size()));
    texts_.add(found->first);
  }
  return found->second;
}

}  // namespace levelsim
