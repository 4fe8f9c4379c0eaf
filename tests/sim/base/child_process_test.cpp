#include "sim/base/child_process.h"

#include <gtest/gtest.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>

namespace levelsim {
namespace {

using Wait = ChildProcess::Wait;

ChildProgram shell(const std::string& script) { return {.arguments = {"sh", "-c", script}}; }

TEST(MessageReader, SeparatesMessagesFromTextHoweverTheBytesArrive) {
  const std::string mark(message_mark);
  const std::string stream = "a" + mark + "00000002hi" + mark + "not a length\n" + mark + "00000000";
  for (std::size_t piece = 1; piece <= stream.size(); ++piece) {
    MessageReader reader;
    std::string text;
    std::vector<std::string> messages;
    for (std::size_t at = 0; at < stream.size(); at += piece) {
      reader.add(std::string_view(stream).substr(at, piece));
      while (const auto message = reader.next(text)) messages.emplace_back(*message);
    }
    EXPECT_EQ(messages, (std::vector<std::string>{"hi", ""}));
    EXPECT_EQ(text, "a" + mark + "not a length\n");
  }
}

TEST(ChildProcess, CarriesLargeMessagesBothWaysWithoutDeadlock) {
  ChildProcess child([](ParentChannel& parent) {
    while (true) parent.send(parent.receive());
  });
  const std::string large(3'000'000, '\x1e');
  for (int i = 0; i < 2; ++i) child.send(large);
  for (int i = 0; i < 2; ++i) {
    ASSERT_EQ(child.receive(1min), Wait::message);
    EXPECT_TRUE(child.message() == large);
  }
}

TEST(ChildProcess, DeliversWhatWasSentBeforeACrash) {
  ChildProcess child([](ParentChannel& parent) {
    parent.send("last words");
    (void)std::raise(SIGKILL);
  });
  ASSERT_EQ(child.receive(1min), Wait::message);
  EXPECT_EQ(child.message(), "last words");
  ASSERT_EQ(child.receive(1min), Wait::ended);
  EXPECT_EQ(child.exit().describe(), "died of SIGKILL");
  child.send("too late");
  EXPECT_EQ(child.receive(1min), Wait::ended);
}

TEST(ChildProcess, RunsAProgramWithItsEnvironmentAndKeepsItsOutput) {
  ChildProgram program = shell("printf $WORD; head -c 14; exit 3");
  program.environment = {"WORD=hello"};
  ChildProcess child(program);
  child.send("ping");
  ASSERT_EQ(child.receive(1min), Wait::message);
  EXPECT_EQ(child.message(), "ping");
  ASSERT_EQ(child.receive(1min), Wait::ended);
  EXPECT_EQ(child.exit().describe(), "exited with status 3");
  EXPECT_EQ(child.take_output(), "hello");
}

TEST(ChildProcess, SaysWhyAProgramCannotBeRun) {
  ChildProcess child(ChildProgram{.arguments = {"/no/such/program"}});
  ASSERT_EQ(child.receive(1min), Wait::ended);
  EXPECT_EQ(child.exit().status, 127);
  EXPECT_EQ(child.take_output(), "cannot run /no/such/program: No such file or directory\n");
}

TEST(ChildProcess, FindsAHangThatSpinsSleepsOrPrints) {
  for (const char* script : {"while :; do :; done", "read -r line", "while :; do echo again; done"})
    EXPECT_EQ(ChildProcess(shell(script)).receive(30ms), Wait::hung) << script;
}

TEST(ChildProcess, DoesNotCountTimeInADebugger) {
  ChildProcess child([](ParentChannel& parent) {
    parent.send("stopping");
    (void)std::raise(SIGSTOP);
    parent.send("going on");
  });
  ASSERT_EQ(child.receive(1min), Wait::message);
  int looks = 0;
  const auto resume = [&] {
    if (++looks >= 8) kill(child.pid(), SIGCONT);
  };
  EXPECT_EQ(child.receive(150ms, resume), Wait::message);
}

TEST(ChildProcess, DiesWithItsParent) {
  std::array<int, 2> held{};  // the pipe ends when its last writer has gone
  ASSERT_EQ(pipe(held.data()), 0);
  {
    ChildProcess child([](ParentChannel& parent) {
      ChildProcess grandchild([](ParentChannel& up) {
        up.send("here");
        pause();
      });
      grandchild.receive(1min);
      parent.send("here");
      pause();
    });
    close(held[1]);
    ASSERT_EQ(child.receive(1min), Wait::message);
  }
  pollfd end{held[0], POLLIN, 0};
  EXPECT_EQ(poll(&end, 1, 60'000), 1);
  close(held[0]);
}

TEST(ChildProcess, IsStoppedAfterTheWorkThatLeftItRunning) {
  std::optional<ChildProcess> child;
  stop_children_after([&] { child.emplace([](ParentChannel& parent) { parent.receive(); }); });
  EXPECT_EQ(child.value().exit().signal_name(), "SIGKILL");
}

TEST(ChildProcess, SharesAValueWithItsParent) {
  const Shared<int> value = make_shared_with_children<int>();
  EXPECT_TRUE(ChildProcess([&](ParentChannel& /*parent*/) { *value = 7; }).wait().succeeded());
  EXPECT_EQ(*value, 7);
}

}  // namespace
}  // namespace levelsim
