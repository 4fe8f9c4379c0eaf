#include "sim/log/name_pool.h"

#include <fmt/core.h>

namespace levelsim::logs {

void NamePool::tidy(const Record& record, const std::function<void(const check::NameCensus&)>& ask) {
  if (names_.in_use() == last_in_use_) return;
  last_in_use_ = names_.in_use();
  bytes_read_ += record.length;
  if (names_.in_use() < names_due_ && bytes_read_ < bytes_due_) return;

  std::vector<bool> kept(names_.size());
  ask(check::NameCensus{&kept});
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < kept.size(); ++i) {
    const std::string_view text = names_[Name(i)];
    if (kept[i]) {
      bytes += text.size();
    } else if (!text.empty()) {  // which a name that is already forgotten is
      names_.forget(Name(i));
    }
  }
  if (names_.in_use() > most_names || bytes > most_bytes) {
    record.fail(fmt::format("more than {} names, or {} MB of them, are in use at once", most_names,
                            most_bytes / 1'000'000));
  }
  // Doubling keeps the cost of a census in proportion to the names that it frees.
  last_in_use_ = names_.in_use();
  names_due_ = 2 * names_.in_use() + least_names;
  bytes_due_ = bytes + least_bytes;
  bytes_read_ = 0;
}

}  // namespace levelsim::logs
