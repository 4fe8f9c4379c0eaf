#include "sim/search/workers/pool.h"

#include <gmock/gmock.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace levelsim {
namespace {

TEST(Pool, DeliversMessagesWholeWhateverTheirSize) {
  std::vector<std::size_t> sizes;
  const auto work = [](Worker& worker) {
    for (const std::size_t size : {0, 300'000, 1}) worker.send(std::string(size, 'x'));
  };
  EXPECT_FALSE(
      run_workers({.jobs = 2}, work, [&](std::string_view message) { sizes.push_back(message.size()); }));
  EXPECT_THAT(sizes, testing::UnorderedElementsAre(0, 0, 1, 1, 300'000, 300'000));
}

// A pool in a process of its own, which gets `signal` once its worker is stuck. Returns how that process
// ended.
int end_of_signalled_pool(int signal) {
  const pid_t parent = fork();
  if (parent == 0) {
    catch_interruptions();
    const auto work = [](Worker& worker) {
      worker.send("stuck");
      pause();
    };
    const auto failure = run_workers({}, work, [&](std::string_view) { (void)std::raise(signal); });
    _exit(!failure && interruption() == signal ? 0 : 1);
  }
  int status = -1;
  waitpid(parent, &status, 0);
  return status;
}

TEST(Pool, AnInterruptionEndsEvenAStuckWorkerAndIsNoFailure) { EXPECT_EQ(end_of_signalled_pool(SIGTERM), 0); }

TEST(Pool, WorkersDieWithTheirParent) {
  // The worker inherits the write end, so the pipe ends only when it has gone.
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  EXPECT_TRUE(WIFSIGNALED(end_of_signalled_pool(SIGKILL)));
  close(ends[1]);
  pollfd end{ends[0], POLLIN, 0};
  EXPECT_EQ(poll(&end, 1, 10'000), 1);
  close(ends[0]);
}

}  // namespace
}  // namespace levelsim
