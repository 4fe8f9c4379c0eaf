#pragma once

#include <gmock/gmock.h>

#include "levelsim/manager.h"
#include "levelsim/sim.h"
#include "tests/support/scratch.h"

namespace levelsim {

// Core, with something done after each of its ticks.
class Meddler final : public Driver {
 public:
  using Meddle = std::function<void(const Tick&, std::span<const Input>, Commands&)>;

  Meddler(const Atlas& atlas, Meddle meddle) : core_(make_manager(atlas)), meddle_(std::move(meddle)) {}

  Wake tick(const Tick& tick, std::span<const Input> inputs, Commands& commands) override {
    const Wake wake = core_->tick(tick, inputs, commands);
    meddle_(tick, inputs, commands);
    return wake;
  }

 private:
  std::unique_ptr<Driver> core_;
  Meddle meddle_;
};

class Driven : public testing::Test {
 protected:
  // A scenario with that body, in a world under scenarios/.
  std::string scenario(const std::string& body, const std::string& world = "tutorial/valley.yaml",
                       const std::string& fields = "") const {
    return scratch.write("s.lua", "return { world = '" LEVELSIM_ROOT
                                  "/scenarios"
                                  "/" +
                                      world + "', " + fields + " run = function(sim) " + body + " end }");
  }

  static sim::Trial meddled(const std::string& path, const Meddler::Meddle& meddle) {
    return {.path = path,
            .make_driver = [meddle](const Atlas& atlas) { return std::make_unique<Meddler>(atlas, meddle); },
            .scope = sim::Scope::whole_with_saves};
  }

  // Each finding that fails, as "kind subject".
  static std::vector<std::string> failures(const sim::Report& report) {
    std::vector<std::string> titles;
    for (const sim::Problem& finding : report.findings) {
      if (finding.fails) titles.push_back(finding.kind + " " + finding.subject);
    }
    return titles;
  }

  template <class Kind>
  static bool has(std::span<const Input> inputs) {
    return std::ranges::any_of(inputs,
                               [](const Input& input) { return std::holds_alternative<Kind>(input); });
  }

  Scratch scratch;
};

}  // namespace levelsim
