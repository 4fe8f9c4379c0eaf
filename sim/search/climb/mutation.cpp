#include "sim/search/climb/mutation.h"

#include <algorithm>
#include <array>
#include <bit>

namespace levelsim {
namespace {

class Mutator {
 public:
  Mutator(const Parent& parent, const Parent& donor, Generator& random)
      : donor_(donor),
        random_(random),
        focus_(std::min(parent.focus, parent.tapes.draws())),
        tapes_(parent.tapes) {}

  Mutant mutate() {
    enum Edit : std::uint8_t { branch, tweak, tweak_alike, drop, repeat, splice };
    constexpr std::array<std::uint64_t, 6> odds{3, 5, 4, 1, 1, 2};
    const auto edit = static_cast<Edit>(random_.answer({.count = odds.size(), .weights = odds}));
    edit == branch ? keep_prefix(tapes_, focus_ - some_up_to(focus_)) : cut_after_focus(tapes_, focus_);
    const std::optional<Spot> spot = pick_spot();
    if (!spot) return {std::move(tapes_)};
    switch (edit) {
      case branch: redraw_settings(); break;
      case tweak: change(*spot); break;
      case tweak_alike: change_all_like(*spot); break;
      case drop: drop_step(*spot); break;
      case repeat: repeat_step(*spot); break;
      case splice: splice_in(*spot); break;
    }
    return {std::move(tapes_), edit == branch || edit == tweak_alike || random_.below(4) == 0};
  }

 private:
  struct Spot {
    Tape* tape;
    std::size_t index;

    Draw& draw() const { return tape->draws[index]; }
    auto at(std::size_t place) const { return tape->draws.begin() + static_cast<std::ptrdiff_t>(place); }
  };

  // Each order of magnitude is as likely as any other.
  std::size_t some_up_to(std::size_t most) {
    const std::uint64_t bits = random_.below(std::bit_width(most) + 1U);
    return std::min<std::size_t>(random_.below(std::uint64_t{2} << std::min<std::uint64_t>(bits, 62)), most);
  }

  // Picks the stream first, so that a stream with few draws gets its turn beside one with many.
  std::optional<Spot> pick_spot() {
    std::vector<Spot> latest;
    for (Tape& tape : tapes_.streams) {
      const auto before = std::ranges::lower_bound(tape.draws, focus_, {}, &Draw::order) - tape.draws.begin();
      if (before > 0) latest.push_back({&tape, static_cast<std::size_t>(before) - 1});
    }
    if (latest.empty()) return std::nullopt;
    Spot spot = latest[random_.below(latest.size())];
    spot.index -= some_up_to(spot.index);
    return spot;
  }

  std::uint64_t another_value(const Draw& draw) {
    const std::uint64_t last = draw.count - 1, step = 1 + some_up_to(last / 8);
    std::uint64_t value = 0;
    switch (random_.below(6)) {
      case 0: break;
      case 1: value = last; break;
      case 2: value = draw.value - std::min(step, draw.value); break;
      case 3: value = draw.value + std::min(step, last - draw.value); break;
      default: value = random_.below(draw.count);
    }
    return value != draw.value ? value : (draw.value + 1 + random_.below(last)) % draw.count;
  }

  void change(const Spot& spot) { spot.draw().value = another_value(spot.draw()); }

  // Gives many draws of one label the same value: nobody ever rests, or everybody goes to one place.
  void change_all_like(const Spot& spot) {
    const Draw model = spot.draw();
    const std::uint64_t value = random_.below(2) == 0 ? model.value : another_value(model);
    const std::size_t from = model.order - some_up_to(model.order);
    for (Tape& tape : tapes_.streams) {
      for (Draw& draw : tape.draws) {
        if (draw.label == model.label && draw.order >= from && value < draw.count) draw.value = value;
      }
    }
  }

  // A stream without steps holds what is drawn once for a run, such as which actions it has.
  void redraw_settings() {
    for (Tape& tape : tapes_.streams) {
      if (tape.has_steps() || tape.draws.empty() || random_.below(2) == 0) continue;
      change({&tape, random_.below(tape.draws.size())});
    }
  }

  // The step that holds a draw. Without marks, each draw is one.
  static std::pair<std::size_t, std::size_t> step_around(const Tape& tape, std::size_t index) {
    std::size_t from = index, to = index + 1;
    if (!tape.has_steps()) return {from, to};
    while (from > 0 && !tape.draws[from].starts_step) --from;
    while (to < tape.draws.size() && !tape.draws[to].starts_step) ++to;
    return {from, to};
  }

  void drop_step(const Spot& spot) {
    const auto [from, to] = step_around(*spot.tape, spot.index);
    spot.tape->draws.erase(spot.at(from), spot.at(to));
  }

  void repeat_step(const Spot& spot) {
    const auto [from, to] = step_around(*spot.tape, spot.index);
    const std::vector<Draw> step(spot.at(from), spot.at(to));
    spot.tape->draws.insert(spot.at(to), step.begin(), step.end());
  }

  // From the spot on, the stream does what the donor's did on the way to its own focus.
  void splice_in(const Spot& spot) {
    const Tape* theirs = donor_.tapes.find(spot.tape->stream);
    const auto before =
        theirs == nullptr
            ? 0
            : std::ranges::lower_bound(theirs->draws, donor_.focus, {}, &Draw::order) - theirs->draws.begin();
    if (before == 0) return change(spot);
    const std::size_t last = static_cast<std::size_t>(before) - 1;
    const std::size_t from = step_around(*theirs, last - some_up_to(last)).first,
                      to = step_around(*theirs, last).second;
    spot.tape->draws.resize(step_around(*spot.tape, spot.index).first);
    for (Draw draw : std::span(theirs->draws).subspan(from, to - from)) {
      draw.label = label_in(tapes_, donor_.tapes.labels[draw.label]);
      spot.tape->draws.push_back(draw);
    }
  }

  const Parent& donor_;
  Generator& random_;
  std::size_t focus_;
  Tapes tapes_;
};

}  // namespace

void cut_after_focus(Tapes& tapes, std::size_t focus) {
  constexpr std::size_t aftermath = 24;
  keep_prefix(tapes, focus + aftermath);
}

Mutant mutate(const Parent& parent, const Parent& donor, Generator& random) {
  return Mutator(parent, donor, random).mutate();
}

}  // namespace levelsim
