#include "flow/wait_list.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>
#include <rapidcheck/state.h>

#include <set>

namespace levelsim::core {
namespace {

// A phase waits for those who have taken a ticket in it, less those who have reported in it or been let go.
struct WaitListModel {
  int epoch = 0;
  std::set<int> awaited, reported;
};

struct WaitListStep : rc::state::Command<WaitListModel, WaitList> {
  enum Kind { begin, take, report, remove };
  int kind = *rc::gen::element<int>(begin, take, take, take, report, report, remove);
  int who = *rc::gen::element(1, 2, 3, 4);
  int phases_ago = *rc::gen::element(0, 0, 0, 1, 2);

  void checkPreconditions(const WaitListModel& model) const override { RC_PRE(phases_ago <= model.epoch); }

  void apply(WaitListModel& model) const override {
    if (kind == begin) model = {model.epoch + 1, {}, {}};
    if (kind == remove) model.awaited.erase(who);
    if (phases_ago > 0) return;
    if (kind == take && !model.reported.contains(who)) model.awaited.insert(who);
    if (kind == report) {
      model.awaited.erase(who);
      model.reported.insert(who);
    }
  }

  void run(const WaitListModel& model, WaitList& wait_list) const override {
    const Ticket ticket{ParticipantId(who), Epoch(model.epoch - phases_ago)};
    if (kind == begin) wait_list.begin();
    if (kind == take) wait_list.take(ticket);
    if (kind == report) wait_list.report(ticket);
    if (kind == remove) RC_ASSERT(wait_list.remove(ticket.who) == model.awaited.contains(who));

    std::multiset<int> waiting;
    for (const ParticipantId id : wait_list.waiting()) waiting.insert(static_cast<int>(id.index()));
    const std::set<int> awaited = nextState(model).awaited;
    RC_ASSERT(waiting == std::multiset<int>(awaited.begin(), awaited.end()));
  }

  void show(std::ostream& out) const override {
    out << std::array{"begin", "take", "report", "remove"}[kind] << " " << who << ", " << phases_ago
        << " phases ago";
  }
};

RC_GTEST_PROP(WaitList, AgreesWithASimpleModel, ()) {
  WaitList wait_list(true);
  wait_list.begin();
  rc::state::check(WaitListModel{}, wait_list, rc::state::gen::execOneOfWithArgs<WaitListStep>());
}

TEST(WaitList, AsACounterItTakesADoubleReportForSomeoneElses) {
  WaitList wait_list(false);
  const Epoch epoch = wait_list.begin();
  for (const int who : {1, 2, 3}) wait_list.take({ParticipantId(who), epoch});
  wait_list.report({ParticipantId(2), epoch});
  wait_list.report({ParticipantId(2), epoch});
  EXPECT_THAT(wait_list.waiting(), testing::ElementsAre(ParticipantId(3)));
}

TEST(WaitList, ItsHashShowsWhoHasReportedAndOnlyForTheCounterInWhatOrder) {
  const auto hash_before = [](bool named_tickets, std::initializer_list<int> reporters) {
    WaitList wait_list(named_tickets);
    const Epoch epoch = wait_list.begin();
    for (const int who : {1, 2, 3}) wait_list.take({ParticipantId(who), epoch});
    std::vector<Input> pending;
    for (const int who : reporters) pending.emplace_back(in::Reported{{ParticipantId(who), epoch}});
    return wait_list.hash(pending);
  };
  EXPECT_EQ(hash_before(true, {1, 2}), hash_before(true, {2, 1}));
  EXPECT_NE(hash_before(true, {1, 2}), hash_before(true, {1, 3}));
  EXPECT_NE(hash_before(false, {1, 2}), hash_before(false, {2, 1}));
}

}  // namespace
}  // namespace levelsim::core
