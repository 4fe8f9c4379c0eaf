// lost_state, bad_save and lost_object.

#include "tests/sim/check/written_run.h"

namespace levelsim {
namespace {

class Persisting : public WrittenRun {
 protected:
  using Held = std::initializer_list<ev::StateRestored>;

  void reload_cave(Duration time, std::initializer_list<Happening> applied) {
    at(time, {ev::Inactive{cave}, ev::Unloaded{cave}, ev::LoadRequested{cave}, ev::Loaded{cave}});
    at(time, applied);
    at(time, {ev::Active{cave}});
  }
  void save(Duration time, RequestId request, Name value, Outcome outcome) {
    at(time, {ev::StateSet{cave, door, value}, ev::Requested{request, RequestKind::save, {}, quick},
              ev::Answered{request, outcome}});
  }
  void restore(Duration time, Held values, std::int64_t back = 0) {
    at(time, {ev::Requested{third, RequestKind::restore, {}, quick, back}, ev::SaveRestored{third}});
    for (const ev::StateRestored& value : values) at(time, {value});
    at(time, {ev::SceneReset{cave}, ev::Answered{third, Outcome::done}});
  }

  const Name quick = names.intern("quick"), shut = names.intern("shut"), open = names.intern("open"),
             ajar = names.intern("ajar");
};

TEST_F(Persisting, ASceneGetsItsStateBack) {
  bring_up(0s, {cave});
  at(1s, {ev::StateSet{cave, door, open}, ev::Inactive{cave}, ev::Dormant{cave}, ev::Active{cave}});
  reload_cave(2s, {ev::StateApplied{cave, door, open}});
  at(20s, {ev::SceneReset{cave}});
  reload_cave(20s, {});
  EXPECT_THAT(end(30s), IsEmpty());
}

TEST_F(Persisting, StateThatIsMissingOrOutlivesAResetIsLost) {
  bring_up(0s, {cave});
  at(1s, {ev::StateSet{cave, door, open}});
  reload_cave(2s, {});
  EXPECT_THAT(end(3s), ElementsAre("lost_state cave"));
  EXPECT_THAT(run_result.findings[0].message, HasSubstr("door of cave is unset but should be 'open'"));

  bring_up(0s, {cave});
  at(1s, {ev::StateSet{cave, door, open}, ev::SceneReset{cave}});
  reload_cave(2s, {ev::StateApplied{cave, door, open}});
  EXPECT_THAT(end(3s), ElementsAre("lost_state cave"));
  EXPECT_THAT(run_result.findings[0].message, HasSubstr("'open' but should be unset"));
}

TEST_F(Persisting, ARestoreReplacesTheStateThatScenesOughtToHave) {
  bring_up(0s, {cave});
  save(1s, first, shut, Outcome::done);
  at(2s, {ev::StateSet{cave, door, open}, ev::StateSet{cave, camera, open}});
  restore(3s, {{cave, door, shut}});
  reload_cave(4s, {ev::StateApplied{cave, door, shut}});
  EXPECT_THAT(end(5s), IsEmpty());
}

TEST_F(Persisting, ARestoreGivesTheLastSaveDoneOrOneSince) {
  const struct {
    Outcome second_save;
    Name restored;
    std::int64_t back;
    bool good;
  } cases[] = {
      {Outcome::done, open, 0, true},   {Outcome::done, shut, 0, false},   {Outcome::failed, shut, 0, true},
      {Outcome::failed, open, 0, true}, {Outcome::failed, ajar, 0, false}, {Outcome::done, shut, 1, true},
      {Outcome::done, ajar, 1, false},
  };
  for (const auto& [second_save, restored, back, good] : cases) {
    save(1s, first, shut, Outcome::done);
    save(2s, second, open, second_save);
    restore(3s, {{cave, door, restored}}, back);
    EXPECT_EQ(end(4s), std::vector<std::string>(good ? 0 : 1, "bad_save quick"));
  }
}

TEST_F(Persisting, FindingNothingIsBadOnlyAfterASaveWasDone) {
  for (const Outcome outcome : {Outcome::done, Outcome::failed}) {
    save(1s, first, shut, outcome);
    at(2s, {ev::FaultInjected{Fault::power_cut}, ev::PowerCut{}, ev::PhaseBegan{Phase::ready}});
    at(3s, {ev::Requested{third, RequestKind::restore, {}, quick}, ev::Answered{third, Outcome::failed}});
    EXPECT_EQ(end(4s), std::vector<std::string>(outcome == Outcome::done ? 1 : 0, "bad_save quick injected"));
  }
}

TEST_F(Persisting, ASaveThatHoldsOnlyAPartHasLostState) {
  at(0s, {ev::StateSet{yard, door, open}});
  save(1s, first, shut, Outcome::done);
  restore(2s, {{cave, door, shut}});
  EXPECT_THAT(end(3s), ElementsAre("lost_state yard"));
}

TEST_F(Persisting, AnObjectInPlayHasOneInstanceAfterTwoFrames) {
  const ObjectId key = world.objects.add({"key", cave});
  for (const Duration delay : {40ms, 60ms}) {
    bring_up(1s, {cave});
    at(1s + delay, {ev::ObjectSpawned{key}});
    at(2s, {ev::ObjectMoved{key, yard}, ev::ObjectDestroyed{key}});
    EXPECT_EQ(end(3s), std::vector<std::string>(delay == 40ms ? 0 : 1, "lost_object key"));
  }
}

TEST_F(Persisting, ACarriedObjectMustNeitherVanishNorDouble) {
  const ObjectId key = world.objects.add({"key", cave});
  for (const Happening& change : {Happening(ev::ObjectDestroyed{key}), Happening(ev::ObjectSpawned{key})}) {
    at(1s, {ev::ObjectSpawned{key}, ev::ObjectMoved{key, {}, p1}});
    at(2s, {change});
    EXPECT_THAT(end(2s), ElementsAre("lost_object key"));
    EXPECT_THAT(run_result.findings[0].message, HasSubstr("carried by p1"));
  }
}

}  // namespace
}  // namespace levelsim
