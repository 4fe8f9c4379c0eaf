#pragma once

#include <memory>
#include <span>

#include "sim/runtime/context.h"

namespace levelsim {

struct RequestStatus {
  std::optional<Outcome> outcome;  // none until the driver has answered
  std::string reason;
};
using Request = std::shared_ptr<const RequestStatus>;

// The bits of these tags, by their places in `known`, to which new ones are added. Throws Misuse past 64.
Tags number_tags(std::span<const std::string> names, std::vector<std::string>& known);

// Transitions, restarts, saves and restores: asked of the driver, and followed to their answers.
class Requests {
 public:
  using Finished = std::function<void(const RequestStatus&)>;

  explicit Requests(Context& context);

  Request transition(LevelId level);
  Request restart(Tags tags = {});
  Request save(std::string_view slot, Finished finished = {});
  Request restore(std::string_view slot, int back, Finished finished = {});

  // The bits of these tags. A run may use 64 different ones.
  Tags tags(std::span<const std::string> names) { return number_tags(names, tag_names_); }

  // Whether one is on its way to the driver, queued or running. One that the driver ignores is not.
  bool any_flow_pending() const;
  bool any_pending() const;

  // The run loop's side.
  void delivered();
  // Returns the kind of a request that this answer has ended well.
  std::optional<RequestKind> run(const cmd::Answer& answer);
  void cut_power();

 private:
  struct Open {
    RequestId id;
    RequestKind kind;
    std::shared_ptr<RequestStatus> status;
    Finished finished;
  };

  template <class Make>
  Request ask(const ev::Acted& action, ev::Requested request, Finished finished, Make make_input);
  void finish(const Open& open);

  Context& context_;
  std::vector<Open> open_;
  std::vector<std::string> tag_names_;
  std::size_t count_ = 0, delivered_ = 0;
};

}  // namespace levelsim
