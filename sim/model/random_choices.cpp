#include "sim/model/random_choices.h"

#include <numeric>

namespace levelsim {

std::uint64_t Generator::next() {
  state_ += 0x9e3779b97f4a7c15U;
  std::uint64_t bits = state_;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
  return bits ^ (bits >> 31U);
}

// The high half of a product: its bias is below count / 2^64.
std::uint64_t Generator::below(std::uint64_t count) {
  __extension__ using Wide = unsigned __int128;
  return static_cast<std::uint64_t>((Wide{next()} * count) >> 64U);
}

std::uint64_t Generator::answer(const Question& question) {
  if (question.weights.empty()) return below(question.count);
  std::uint64_t left =
      below(std::accumulate(question.weights.begin(), question.weights.end(), std::uint64_t{0}));
  std::uint64_t index = 0;
  while (left >= question.weights[index]) left -= question.weights[index++];
  return index;
}

StreamId RandomChoices::stream(std::string_view name) {
  for (const StreamId id : streams_.ids()) {
    if (streams_[id].name == name) return id;
  }
  std::uint64_t seed = Generator(seed_).next();
  for (const char letter : name) seed = Generator(seed ^ static_cast<unsigned char>(letter)).next();
  return streams_.add({std::string(name), Generator(seed)});
}

std::uint64_t RandomChoices::answer(const Question& question) {
  return streams_[question.stream].generator.answer(question);
}

}  // namespace levelsim
