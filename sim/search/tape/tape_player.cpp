#include "sim/search/tape/tape_player.h"

#include <algorithm>

namespace levelsim {

std::uint64_t tamest_answer(const Question& question) {
  std::uint64_t answer = 0;
  while (answer < question.weights.size() && question.weights[answer] == 0) ++answer;
  return answer;
}

StreamId TapePlayer::stream(std::string_view name) {
  const StreamId id = random_.stream(name);
  if (!cursors_.has(id)) {
    Cursor& cursor = cursors_.grow_to(id);
    if (const Tape* tape = tapes_.find(name)) cursor.rest = tape->draws;
  }
  return id;
}

std::uint64_t TapePlayer::answer(const Question& question) {
  const std::optional<std::uint64_t> value = take(cursors_[question.stream], question.label);
  if (value && *value < question.count && (question.weights.empty() || question.weights[*value] != 0)) {
    ++used_;
    return *value;
  }
  return improvised_++ < patience_ ? tamest_answer(question) : random_.answer(question);
}

void TapePlayer::mark_step(StreamId stream) {
  Cursor& cursor = cursors_[stream];
  while (!cursor.rest.empty() && !cursor.rest.front().starts_step) cursor.rest = cursor.rest.subspan(1);
  cursor.marked = true;
}

std::optional<Time> TapePlayer::fixed_time(StreamId stream, Time /*now*/) {
  const Cursor& cursor = cursors_[stream];
  if (cursor.rest.empty()) return std::nullopt;
  const Draw& draw = cursor.rest.front();
  const bool is_next = !draw.starts_step || cursor.marked;
  if (!is_next || !draw.label || tapes_.labels[draw.label] != fixed_time_label) return std::nullopt;
  if (draw.value == 0 || draw.value >= fixed_time_count) return std::nullopt;
  return Time(static_cast<std::int64_t>(draw.value) * 1ms);
}

bool TapePlayer::reserve(StreamId stream, Time from, Time until) {
  Time& reserved_until = cursors_[stream].reserved_until;
  if (from < reserved_until) return false;
  reserved_until = until;
  return true;
}

std::optional<std::uint64_t> TapePlayer::take(Cursor& cursor, std::string_view label) const {
  constexpr std::size_t look_ahead = 8;
  for (std::size_t i = 0; i < std::min(cursor.rest.size(), look_ahead); ++i) {
    const Draw& draw = cursor.rest[i];
    if (draw.starts_step && (i > 0 || !cursor.marked)) break;
    if (draw.label && tapes_.labels[draw.label] != label) continue;
    cursor.rest = cursor.rest.subspan(i + 1);
    cursor.marked = false;
    return draw.value;
  }
  return std::nullopt;
}

}  // namespace levelsim
