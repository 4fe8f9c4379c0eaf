#include "sim/check/game/game_checker.h"

#include "sim/check/digest.h"
#include "sim/check/game/coverage.h"
#include "sim/check/game/doubts.h"
#include "sim/check/game/duplicate.h"
#include "sim/check/game/failures.h"
#include "sim/check/game/hitch.h"
#include "sim/check/game/late_scene.h"
#include "sim/check/game/leak.h"
#include "sim/check/game/soft_lock.h"

namespace levelsim {

struct GameChecker::Checks {
  Checks(const World& world, const Platform& platform, const Names& names)
      : context{world, platform, names}, digest(names) {
    // The first makes the coverage that a later one adds to.
    add<check::GameCoverageCheck, check::GameFailures, check::GameSoftLock, check::GameDuplicate,
        check::GameLateScene, check::GameLeak, check::GameHitch>();
  }

  template <class... Kinds>
  void add() {
    (all.push_back(std::make_unique<Kinds>(context)), ...);
  }

  check::GameContext context;
  check::Digest digest;
  check::GameDoubts doubts;
  std::vector<std::unique_ptr<check::GameCheck>> all;
};

GameChecker::GameChecker(const World& world, const Platform& platform, const Names& names)
    : checks_(std::make_unique<Checks>(world, platform, names)) {}

GameChecker::~GameChecker() = default;

void GameChecker::on(const Event& event) {
  std::visit([&](const auto& what) { checks_->digest.add(event, what); }, event.what);
  for (const auto& check : checks_->all) check->before(event);
  checks_->context.state.on(event, checks_->context.names);
  for (const auto& check : checks_->all) check->on(event);
  checks_->doubts.on(event, checks_->context);
}

RunResult GameChecker::result(const check::CalmPlay& calm) const {
  RunResult run_result;
  check::Findings findings;
  for (const auto& check : checks_->all) check->judge(calm, findings, run_result);
  run_result.findings = findings.take();
  for (Finding& finding : run_result.findings) checks_->doubts.qualify(finding);
  run_result.digest = checks_->digest.value();
  return run_result;
}

bool rests_on_calm_play(const Finding& finding) {
  return finding.severity == Severity::error &&
         (finding.kind == FindingKind::soft_lock || finding.kind == FindingKind::duplicate ||
          finding.kind == FindingKind::late_scene);
}

}  // namespace levelsim
