#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "levelsim/world.h"
#include "sim/model/events.h"
#include "sim/report/result/result.h"

namespace levelsim {

// An event in words, as "p1: walk to cave" or "cave: loaded, on p2's machine". `content` is what the message
// says that the event sends or receives.
std::string event_text(const Event& event, const World& world, const Names& names,
                       std::string_view content = {});
// The same without the machine.
std::string happening_text(const Happening& what, const World& world, const Names& names,
                           std::string_view content = {});
// The pattern that tells the event of this name or, as "level signal=loaded", the event with this value.
std::optional<std::string_view> event_sentence(std::string_view key);

// The names in its fields.
std::vector<std::string_view> event_subjects(const Event& event, const World& world, const Names& names);

// Makes a short timeline of a run for each of its findings. However long the run, each keeps a bounded number
// of lines, and an event is worded once at most.
class StoryTeller {
 public:
  StoryTeller(const World& world, const std::vector<Finding>& findings);

  void on(const Event& event, const Names& names);
  // `happened` says whether the run had the finding, which is then a line of the story.
  Story story(std::size_t finding, bool happened = true) const;

 private:
  // Each has room of its own in a story, so that none crowds out another.
  enum class Thread : std::uint8_t { steps, context, levels, commands, messages, log };
  static constexpr std::size_t thread_count = 6;

  struct Entry {
    std::int64_t sequence = 0;
    StoryLine line;
  };
  // The last lines up to the finding's moment, and the first after it.
  struct Window {
    std::deque<Entry> before, after;
    std::int64_t dropped_before = 0, dropped_after = 0;
  };
  struct Draft {
    Finding focus;
    std::array<Window, thread_count> windows{};
    std::int64_t last_noted = 0;  // an event may be offered for several reasons
  };

  bool concerns_client(const Finding& finding, std::string_view client) const;
  void offer(const std::vector<std::size_t>& drafts, Thread thread, const Event& event, const Names& names);
  void offer_message(const Event& event, const Names& names);
  void note(Draft& draft, Thread thread, const Event& event, const Names& names);

  const World& world_;
  std::vector<Draft> drafts_;
  std::vector<std::size_t> all_, wanting_commands_, wanting_messages_;  // of the drafts
  std::map<std::string, std::vector<std::size_t>, std::less<>> by_subject_;
  std::map<std::tuple<std::string, std::string, std::int64_t>, std::string>
      in_flight_;  // by sender, receiver, id
  std::set<std::string> clients_;
  bool is_looking_for_way_out_ = false;

  std::int64_t sequence_ = 0;   // of the present event
  std::string text_, content_;  // its words once a draft has needed them, and what its message says
};

}  // namespace levelsim
