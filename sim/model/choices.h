#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "levelsim/ids.h"
#include "levelsim/units.h"

namespace levelsim {

// A probability as an integer, so that no draw depends on floating point.
struct Chance {
  static constexpr std::uint64_t certain = 1'000'000'000;

  std::uint64_t per_billion = 0;

  // `probability` is from 0 to 1.
  static constexpr Chance of(double probability) {
    const double scaled = probability * static_cast<double>(certain);
    const auto whole = static_cast<std::uint64_t>(scaled);
    return {whole + (scaled - static_cast<double>(whole) >= 0.5 ? 1 : 0)};
  }
  constexpr explicit operator bool() const { return per_billion != 0; }
  constexpr bool operator==(const Chance&) const = default;
};

// Each part of a run draws from a stream of its own, so that one more draw in one shifts no other.
using StreamId = Id<struct StreamTag>;

// Asks for a number below `count`. Zero is always the tamest answer: no fault, no delay, no further step.
struct Question {
  StreamId stream;
  std::string_view label;
  std::uint64_t count = 2;                 // at least 2
  std::span<const std::uint64_t> weights;  // empty for even odds; an answer of weight zero is never given
};

// The question whose answer fixes when a step acts, in milliseconds from the start of the run. Only a search
// gives such an answer, so it is asked only where `ChoiceSource::fixed_time` says that there is one.
inline constexpr std::string_view fixed_time_label = "at";
inline constexpr std::uint64_t fixed_time_count = 1'000'000'000'000;

// Where every decision of a run comes from. Random runs, replay and each kind of search implement it.
class ChoiceSource {
 public:
  virtual ~ChoiceSource() = default;

  // The same name gives the same stream.
  virtual StreamId stream(std::string_view name) = 0;
  virtual std::uint64_t answer(const Question& question) = 0;
  // The stream's draws from here to its next mark belong together, so a shrinker removes them together.
  virtual void mark_step(StreamId /*stream*/) {}

  // Whether the answers come from a recording that has a stream of this name.
  virtual bool has_recorded(std::string_view /*stream*/) const { return false; }
  // Whether the answers come from a recording of a whole run, which asked nothing of the streams it lacks.
  virtual bool is_replay() const { return false; }

  // The time in the stream's next answer, if that is a fixed time. The answer is not used up.
  virtual std::optional<Time> fixed_time(StreamId /*stream*/, Time /*now*/) { return std::nullopt; }
  // Gives the caller the stream's fixed times for a while. False if another has them then, or there are none.
  virtual bool reserve(StreamId /*stream*/, Time /*from*/, Time /*until*/) { return false; }
  // Says when the stream's current step acts, so that a shrinker can fix it at that time.
  virtual void note_time(StreamId /*stream*/, Time /*now*/) {}

  // These helpers ask nothing when only one answer is possible.
  std::uint64_t below(StreamId stream, std::string_view label, std::uint64_t count);
  std::int64_t between(StreamId stream, std::string_view label, std::int64_t low, std::int64_t high);
  bool chance(StreamId stream, std::string_view label, Chance chance);
  std::size_t weighted(StreamId stream, std::string_view label, std::span<const std::uint64_t> weights);
};

}  // namespace levelsim
