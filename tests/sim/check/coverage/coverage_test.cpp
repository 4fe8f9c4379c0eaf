#include <set>

#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

class Covered : public WrittenRun {
 protected:
  template <class Stimulus>
  std::vector<std::string_view> met_by(Stimulus stimulus) const {
    std::vector<std::string_view> met;
    const auto add = [&](auto circumstance) {
      if (run_result.coverage.met[stimulus_of(stimulus)] & circumstance_bit(circumstance))
        met.push_back(name_of(circumstance));
    };
    for (const Phase phase : all_of<Phase>()) add(phase);
    for (const SceneState state : all_of<SceneState>()) add(state);
    return met;
  }

  std::vector<std::size_t> reached(Landmark kind) const {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < 8; ++i) {
      if (run_result.coverage.reached.has(kind, i)) indices.push_back(i);
    }
    return indices;
  }

  // Of a whole run that is these events.
  std::set<FeatureHit::Feature> features_of(std::initializer_list<Happening> events) {
    at(0s, events);
    end(1s);
    std::set<FeatureHit::Feature> features;
    for (const FeatureHit& hit : run_result.coverage.feature_hits) features.insert(hit.feature);
    return features;
  }
};

TEST_F(Covered, AStimulusMeetsItsOwnSceneOrElseEveryScene) {
  bring_up(0s, {hall});
  at(1s, {ev::LoadRequested{cave}, ev::FaultInjected{Fault::disk_stall, {}, cave}, ev::Acted{Action::die, p1},
          ev::PhaseBegan{Phase::restart_pre}, ev::Acted{.action = Action::teleport, .scene = hall}});
  at(2s, {ev::Loaded{cave}, ev::Activating{cave}, ev::Acted{Action::pause}});
  at(3s, {ev::PowerCut{}, ev::PhaseBegan{Phase::boot}, ev::Acted{Action::join}});
  end(4s);
  EXPECT_THAT(met_by(Fault::disk_stall), ElementsAre("ready", "loading"));
  EXPECT_THAT(met_by(Action::die), ElementsAre("ready", "unloaded", "loading", "active"));
  EXPECT_THAT(met_by(Action::teleport), ElementsAre("restart.pre", "active"));
  EXPECT_THAT(met_by(Action::pause), ElementsAre("restart.pre", "unloaded", "activating", "active"));
  EXPECT_THAT(met_by(Action::join), ElementsAre("boot", "unloaded"));
  EXPECT_THAT(met_by(Action::walk), IsEmpty());
  EXPECT_THAT(reached(Landmark::scene), ElementsAre(hall.index()));
}

TEST_F(Covered, APlayerReachesOnlyWhatItWalksAsFarAs) {
  policy = NeedsPolicy::world;
  world.volumes.add({"near", open_world, Box::flat(55, 0, 58, 20), {cave}});
  world.volumes.add({"far", open_world, Box::flat(80, 0, 90, 20), {cave}});
  world.switchers.add({"to_yard", open_world, yard, {Box::flat(60, 0, 62, 20), Box::flat(70, 0, 72, 20)}});
  at(0s, {join(p1, 50), walk(p1, 50, 90, 4s), ev::Entered{two}});
  at(1500ms, {walk(p1, 65, 65, 1500ms)});
  end(5s);
  EXPECT_THAT(reached(Landmark::volume), ElementsAre(0));
  EXPECT_THAT(reached(Landmark::gate), ElementsAre(0));
  EXPECT_THAT(reached(Landmark::level), ElementsAre(two.index()));
}

TEST_F(Covered, APortalIsReachedByGoingThroughIt) {
  for (const double x : {10, 20, 30})
    world.portals.push_back({"portal", {{{hall, {x, 10}}, {yard, {250, 10}}}}});
  at(0s, {join(p1, 10), ev::Arrived{p1, open_world, {250, 10}}});  // a teleport from end to end
  at(1s, {walk(p1, 20, 50, 4s)});
  end(5s);
  EXPECT_THAT(reached(Landmark::portal), ElementsAre(1));
}

TEST_F(Covered, AFeatureIsSightedOnceAndAtItsEvent) {
  at(0s,
     {ev::Sometimes{door, false}, ev::Acted{Action::die}, ev::Acted{Action::die}, ev::Sometimes{door, true}});
  end(1s);
  std::vector<std::pair<std::int64_t, bool>> feature_hits;
  feature_hits.reserve(run_result.coverage.feature_hits.size());
  for (const FeatureHit& each : run_result.coverage.feature_hits)
    feature_hits.emplace_back(each.events, each.is_goal);
  EXPECT_THAT(feature_hits, ElementsAre(std::pair(2, false), std::pair(2, false), std::pair(4, true)));
}

TEST_F(Covered, FeaturesTellOpenTicketsAndOrdersOfRequestsApart) {
  const auto die_beside = [&](Name who) {
    return features_of({ev::PhaseBegan{Phase::restart_pre}, ev::WaitOpened{who, Phase::restart_pre},
                        ev::Acted{Action::die}});
  };
  EXPECT_EQ(die_beside(door), die_beside(door));
  EXPECT_NE(die_beside(door), die_beside(camera));
  const ev::Requested save{first, RequestKind::save}, restart{second, RequestKind::restart};
  EXPECT_NE(features_of({save, restart}), features_of({restart, save}));
}

}  // namespace
}  // namespace levelsim
