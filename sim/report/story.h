#pragma once

#include <deque>
#include <map>
#include <string>
#include <vector>

#include "levelsim/world.h"
#include "sim/model/events.h"
#include "sim/report/result/result.h"

namespace levelsim {

// An event in words, as "p1: walk to cave" or "cave: loaded, on p2's machine".
std::string event_text(const Event& event, const World& world, const Names& names);

// The names in its fields.
std::vector<std::string_view> event_subjects(const Event& event, const World& world, const Names& names);
// Whether any of its fields names `subject`.
bool event_mentions(const Event& event, std::string_view subject, const World& world, const Names& names);

// Makes a short timeline of a run: its steps, and around the moment of a finding the phases and the events
// about its subject. However long the run, it keeps a bounded number of lines.
class StoryTeller {
 public:
  StoryTeller(const World& world, Finding focus) : world_(world), focus_(std::move(focus)) {}

  void on(const Event& event, const Names& names);
  // `happened` says whether the run had the finding, which is then a line of the story.
  Story story(bool happened) const;

 private:
  friend class StoryTellers;

  struct Entry {
    std::int64_t sequence = 0;
    StoryLine line;
  };
  // The last lines up to the finding's moment, and the first after it.
  struct Window {
    std::size_t room_before = 0, room_after = 0;
    std::deque<Entry> before, after;
    std::int64_t dropped_before = 0, dropped_after = 0;
  };

  // `text` is the event's, or empty until some teller has needed it.
  void note(const Event& event, const Names& names, std::string& text);

  const World& world_;
  Finding focus_;
  Window steps_{30, 10}, context_{12, 4};
  std::int64_t sequence_ = 0;
  bool is_looking_for_way_out_ = false;
};

// Tells the stories of many findings of one run, and words each event once at most.
class StoryTellers {
 public:
  StoryTellers(const World& world, const std::vector<Finding>& findings);

  void on(const Event& event, const Names& names);
  Story story(std::size_t finding) const { return tellers_[finding].story(true); }

 private:
  const World& world_;
  std::vector<StoryTeller> tellers_;
  std::multimap<std::string, std::size_t, std::less<>> by_subject_;
};

}  // namespace levelsim
