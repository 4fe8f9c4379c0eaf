#pragma once

// A child process that may crash or hang, and the messages to and from it.
//
// A message is `message_mark`, its length in bytes as eight hexadecimal digits, and then those bytes. The
// mark lets a program that can only print, such as a script in a game engine, share its standard output with
// other text.

#include <sys/types.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "levelsim/units.h"

namespace levelsim {

inline constexpr std::string_view message_mark = "\x1e\x1f";

// Splits a stream of bytes into messages and the text between them.
class MessageReader {
 public:
  void add(std::string_view bytes);
  // The next whole message, which is valid until the next call. Text before it is appended to `text`.
  std::optional<std::string_view> next(std::string& text);

 private:
  std::string bytes_;
  std::size_t used_ = 0;
};

// A forked child's way to its parent. Both calls block, and end the process if the parent has gone.
class ParentChannel {
 public:
  explicit ParentChannel(int socket) : socket_(socket) {}
  void send(std::string_view message) const;
  std::string_view receive();  // valid until the next call

 private:
  int socket_;
  MessageReader reader_;
};

// Its messages travel on its standard input and output.
struct ChildProgram {
  std::vector<std::string> arguments;    // the first is the program, looked up on the path
  std::vector<std::string> environment;  // "NAME=value", on top of ours
  std::function<void()> before_exec;  // called in the child. An exception's text becomes the child's output
};

struct ChildExit {
  int status = 0;  // if it exited by itself
  int signal = 0;  // if one ended it

  bool succeeded() const { return status == 0 && signal == 0; }
  std::string signal_name() const;  // "SIGSEGV"
  std::string describe() const;     // "died of SIGSEGV", "exited with status 3"
};

// The time that a process has taken, as far as repeated looks have seen: processor time while it wants to
// run, and wall time while it sleeps. Waiting for a processor, or being stopped in a debugger, does not
// count.
class ProcessTimer {
 public:
  explicit ProcessTimer(pid_t pid) : pid_(pid) {}

  // The count starts at the first look, so that a prompt answer costs no system call.
  Duration look();

 private:
  pid_t pid_;
  bool has_looked_ = false;
  Duration spent_{}, last_wall_{}, last_processor_{};
};

struct Unmap {
  std::size_t size;
  void operator()(void* memory) const;
};
void* map_shared(std::size_t size);

// A value that forked children go on sharing with their parent. Throws std::system_error.
template <class Value>
using Shared = std::unique_ptr<Value, Unmap>;
template <class Value>
Shared<Value> make_shared_with_children() {
  return {new (map_shared(sizeof(Value))) Value(), {sizeof(Value)}};
}

// The child is killed when this is destroyed or the parent dies, and dumps no core.
class ChildProcess {
 public:
  enum class Wait : std::uint8_t { message, ended, hung };

  // Both throw std::system_error if no process can be made. A program that cannot be run exits with 127.
  explicit ChildProcess(const ChildProgram& program);
  // Forks. The child exits when `body` returns, with 1 if it throws, and runs nothing of the parent's on
  // exit.
  explicit ChildProcess(const std::function<void(ParentChannel&)>& body);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // Never blocks or fails: `receive` sends what did not fit, and tells of a child that has ended.
  void send(std::string_view message);
  // Waits for the next message. `limit` counts the child's own time: not while it waits for a processor or is
  // stopped in a debugger. `waiting` is called several times a second, and may throw.
  Wait receive(Duration limit, const std::function<void()>& waiting = {});
  // Waits for a child that sends nothing to end.
  const ChildExit& wait();
  // Kills the child if it has not ended, and waits for it.
  void stop();

  // After Wait::message, until the next `receive`.
  std::string_view message() const { return message_; }
  // After Wait::ended.
  const ChildExit& exit() const { return exit_.value(); }
  // What a program has printed outside messages since the last call, or the last megabyte of it. A forked
  // child prints where its parent does.
  std::string take_output();
  pid_t pid() const { return pid_; }

 private:
  void start(const std::function<void(int socket)>& child);
  void flush();
  bool exchange(std::chrono::milliseconds timeout);
  void reap(int options);

  pid_t pid_ = 0;
  int socket_ = -1, errors_ = -1;
  MessageReader reader_;
  std::string unsent_, output_;
  std::string_view message_;
  std::optional<ChildExit> exit_;
};

// Calls `body`, and then stops the children that it has left running. A process that ends without its
// destructors would leave them as orphans, whose processor time is counted to nobody.
void stop_children_after(const std::function<void()>& body);

}  // namespace levelsim
