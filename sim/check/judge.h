#pragma once

#include <memory>

#include "sim/model/setup.h"
#include "sim/model/verdict.h"

namespace levelsim {

// Whose rules decide what a player needs. Only the world's own can be recounted, for `wrong_needs`.
enum class NeedsPolicy : std::uint8_t { world, foreign };

// Applies every check to the events of one run, and keeps its digest and statistics.
class Judge final : public EventSink {
 public:
  Judge(const Setup& setup, const Names& names, NeedsPolicy policy = NeedsPolicy::world);
  ~Judge() override;

  void on(const Event& event) override;
  // Call once, after `ended`.
  Verdict take_verdict();

 private:
  struct Checks;
  std::unique_ptr<Checks> checks_;
};

}  // namespace levelsim
