#pragma once

#include "sim/check/game/game_check.h"

namespace levelsim::check {

// Objects grow with every round trip through the same scenes.
class GameLeak final : public GameCheck {
 public:
  using GameCheck::GameCheck;

  void on(const Event& event) override {
    if (const auto* added = std::get_if<ev::LevelAdded>(&event.what)) met_.insert(added->level);
    if (const auto* loaded = std::get_if<ev::FileLoaded>(&event.what)) met_.insert(loaded->file);
    const auto* counted = std::get_if<ev::Counted>(&event.what);
    if (counted == nullptr || leak_) return;
    std::vector<Visit>& visits = visits_[state.place()];
    // A cache may rightly grow on a trip that meets something new.
    if (!visits.empty() && visits.back().met < met_.size()) visits.clear();
    visits.push_back({event.time, *counted, met_.size()});
    if (visits.size() > trips) examine(std::span(visits).last(trips + 1));
  }

  void judge(const CalmPlay& /*calm*/, Findings& findings, RunResult& /*run_result*/) const override {
    if (leak_)
      findings.report({FindingKind::leak, leak_->subject, leak_->at}, [&] { return leak_->explanation; });
  }

 private:
  static constexpr std::size_t trips = 3;

  struct Visit {
    Time at;
    ev::Counted counts;
    std::size_t met = 0;
  };
  struct Leak {
    std::string subject;
    Time at;
    Explanation explanation;
  };

  void examine(std::span<const Visit> visits) {
    std::vector<std::int64_t> orphans, objects, gains;
    Duration shortest = Duration::max(), longest{};
    for (std::size_t i = 0; i < visits.size(); ++i) {
      orphans.push_back(visits[i].counts.orphans);
      objects.push_back(visits[i].counts.objects);
      if (i == 0) continue;
      gains.push_back(objects[i] - objects[i - 1]);
      shortest = std::min(shortest, visits[i].at - visits[i - 1].at);
      longest = std::max(longest, visits[i].at - visits[i - 1].at);
    }
    const Visit& last = visits.back();
    const std::string start =
        fmt::format("leak at {}: each time the game came back to {}, there were more objects",
                    to_text(last.at), state.place());
    if (std::ranges::adjacent_find(orphans, std::greater_equal()) == orphans.end()) {
      leak_ = {"orphans",
               last.at,
               {fmt::format("{} outside any scene: {}; the commonest is {}", start, fmt::join(orphans, ", "),
                            context.names[last.counts.commonest]),
                "Free what you take out of the scene, or keep it and use it again."}};
      return;
    }
    // Play adds and removes objects too, and a spawner adds them by the clock. Only the trip itself adds the
    // same number however long it takes.
    const bool is_steady = gains.front() > 0 && std::ranges::count(gains, gains.front()) == std::ssize(gains);
    if (is_steady && longest > shortest * 3 / 2 + 1s) {
      leak_ = {"objects",
               last.at,
               {fmt::format("{}: {}", start, fmt::join(objects, ", ")),
                "Free what each visit adds to the objects that outlive a level."}};
    }
  }

  std::set<Name> met_;
  std::map<std::string, std::vector<Visit>> visits_;  // by place
  std::optional<Leak> leak_;
};

}  // namespace levelsim::check
