#include "sim/search/explore/explore.h"

#include <algorithm>
#include <stdexcept>

#include "levelsim/hash.h"
#include "sim/search/tape/tape_player.h"

namespace levelsim {
namespace {

// Past the depth, answers are tame for so long and then random, since a scenario may draw until one is not.
constexpr std::int64_t tame_answers_past_depth = 1000;
// This many states take some hundreds of megabytes. A state that is not remembered only costs runs.
constexpr std::size_t most_states_remembered = 10'000'000;

std::optional<std::uint64_t> answer_after(const Question& question, std::uint64_t answer, bool ends_only) {
  for (std::uint64_t next = answer + 1; next < question.count; ++next) {
    if (question.weights.empty()) return ends_only ? question.count - 1 : next;
    if (question.weights[next] != 0) return next;
  }
  return std::nullopt;
}

}  // namespace

StreamId Enumerator::stream(std::string_view name) {
  for (const StreamId id : streams_.ids()) {
    if (streams_[id].name == name) return id;
  }
  const Topic topic = name == "order"              ? Topic::order
                      : name.starts_with("fault.") ? Topic::fault
                      : name == "interrupt"        ? Topic::interrupt
                      : name == "disk"             ? Topic::disk
                      : name == "files"            ? Topic::files
                                                   : Topic::scenario;
  return streams_.add({std::string(name), topic});
}

std::uint64_t Enumerator::answer(const Question& question) {
  const Topic topic = streams_[question.stream].topic;
  const std::uint64_t value = decide(question, topic);
  if (topic != Topic::order) walk_.answers = hash_with(walk_.answers, value);
  return value;
}

std::uint64_t Enumerator::decide(const Question& question, Topic topic) {
  const auto at_its_ends = [&](Held what) {
    reach_.held[what] = true;
    return fork(question, /*ends_only=*/true);
  };
  switch (topic) {
    case Topic::disk: reach_.held[Held::disk_latency] = true; return tamest_answer(question);
    case Topic::files:
      return question.label == "unflushed_write" ? fork(question) : at_its_ends(Held::torn_write);
    case Topic::fault: {
      if (question.label == "strength") return at_its_ends(Held::fault_strength);
      const std::uint64_t strikes = walk_.faults < bounds_.max_faults ? fork(question) : 0;
      walk_.faults += static_cast<std::int64_t>(strikes);
      return strikes;
    }
    case Topic::interrupt: {
      const std::uint64_t value = fork(question);
      if (value == 1 && question.label == "now") ++reach_.interruptions;
      return value;
    }
    default: return decide_within_depth(question, topic);
  }
}

std::uint64_t Enumerator::decide_within_depth(const Question& question, Topic topic) {
  reach_.deepest = std::max(reach_.deepest, ++walk_.depth);
  if (const std::int64_t past = walk_.depth - bounds_.depth; past > 0)
    return past <= tame_answers_past_depth ? tamest_answer(question) : walk_.generator.answer(question);
  const bool too_wide = topic == Topic::scenario && question.weights.empty() &&
                        question.count > static_cast<std::uint64_t>(bounds_.width);
  if (too_wide) note_narrowed(question);
  return fork(question, too_wide);
}

std::uint64_t Enumerator::fork(const Question& question, bool ends_only) {
  if (walk_.forks == path_.size())
    path_.push_back({question.stream, std::string(question.label), question.count, tamest_answer(question)});
  Fork& here = path_[walk_.forks++];
  if (here.stream != question.stream || here.count != question.count)
    throw Diverged("the same answers led to another question, so the run is not deterministic");
  if (walk_.forks == path_.size()) here.next = answer_after(question, here.answer, ends_only);
  return here.answer;
}

void Enumerator::note_narrowed(const Question& question) {
  const std::string& name = streams_[question.stream].name;
  for (PartlyTried& known : reach_.narrowed) {
    if (known.stream != name || known.label != question.label) continue;
    known.count = std::max(known.count, question.count);
    return;
  }
  reach_.narrowed.push_back({name, std::string(question.label), 2, question.count});
}

bool Enumerator::is_repeat(std::uint64_t state) {
  // Until its new answer, a run is only on its way back to where the last one turned off.
  if (walk_.forks < path_.size()) return false;
  const std::uint64_t key = hash_with(walk_.answers, state);
  return seen_.size() < most_states_remembered ? !seen_.insert(key).second : seen_.contains(key);
}

bool Enumerator::advance() {
  if (walk_.forks < path_.size())
    throw Diverged("the same answers led to fewer questions, so the run is not deterministic");
  walk_ = {};
  for (; !path_.empty(); path_.pop_back()) {
    Fork& last = path_.back();
    if (!last.next) continue;
    last.answer = *last.next;
    ++last.tried;
    return true;
  }
  return false;
}

ExploreReach Enumerator::reach() const {
  ExploreReach reach = reach_;
  for (const Fork& open : path_) {
    if (!open.next || reach.open_choices++ > 0) continue;
    reach.first_open = PartlyTried{streams_[open.stream].name, open.label, open.tried, open.count};
  }
  return reach;
}

}  // namespace levelsim
