#pragma once

#include <functional>

#include "sim/check/ledger/asides.h"
#include "sim/log/read/event_reader.h"

namespace levelsim::logs {

// Names that are forgotten once nobody holds them, since a game may make up new ones for ever.
class NamePool {
 public:
  // Of those that are held at one time.
  static constexpr std::size_t most_names = 200'000, most_bytes = 64'000'000;

  Names& names() { return names_; }

  // Call after each line. Now and then it has `ask` hand a census to all who may hold a name.
  void tidy(const Record& record, const std::function<void(const check::NameCensus&)>& ask);

 private:
  static constexpr std::size_t least_names = 256, least_bytes = 4'000'000;

  Names names_;
  std::size_t names_due_ = least_names, bytes_due_ = least_bytes;
  std::size_t bytes_read_ = 0;  // in lines that had new names, since the last census
  std::size_t last_in_use_ = 0;
};

}  // namespace levelsim::logs
