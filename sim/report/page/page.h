#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sim/model/setup.h"
#include "sim/report/event_feed.h"
#include "sim/report/result/result.h"

namespace levelsim {

// A run that the page is to show.
struct PageRun {
  // What the page opens on: the worst frame of any machine or of the host, the peak of memory, or all of it.
  enum class Focus : std::uint8_t { frame, host_frame, memory, run };
  // A reason to look at it other than a finding.
  struct Sight {
    std::string name;
    Focus focus = Focus::run;
  };

  std::shared_ptr<const Setup> setup;
  std::string name;  // "seed 3"
  EventFeed feed;
  std::int64_t steps = 0;             // a guess at its size
  std::vector<std::size_t> findings;  // those of its scenario whose headline it has
  std::vector<Sight> sights;
  bool is_of_campaign = true;  // a shrunk run or a saved replay is not, so the heat map leaves it out
};
constexpr auto spellings(PageRun::Focus /*tag*/) { return spelt("frame", "host_frame", "memory", "run"); }

// The runs of one scenario.
struct PageRuns {
  std::vector<PageRun> shown;
  std::size_t main = 0;  // the one whose world the heat map is of; a saved replay may have another
  // In that world. They go into the heat map alone, in order, for as long as that is cheap.
  std::vector<EventFeed> for_heat;
};

inline constexpr std::size_t page_size_limit = 4'800'000;

// One page that needs nothing else. `runs` are in step with the scenarios, or there are none. Each feed is
// called once at most. Runs are thinned to keep within `size_limit` bytes, but worlds are never cut.
std::string html_report(const Results& results, const std::vector<PageRuns>& runs = {},
                        std::size_t size_limit = page_size_limit);

}  // namespace levelsim
