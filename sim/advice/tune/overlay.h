#pragma once

#include "sim/advice/tune/tune.h"
#include "sim/input/document.h"

namespace levelsim::advice {

// Writes worlds that extend one world. They take in the overrides, so that each stands by itself.
class Overlay {
 public:
  Overlay(const std::string& world, const Overrides& overrides, std::string output);

  // Fills in what each value was, and drops those that change nothing.
  std::string text_with(std::vector<TunedValue>& changes) const;

 private:
  std::string world_, output_;
  Node base_, overridden_;
};

// As it has to be written inside a value.
std::string quoted_name(const std::string& name);

}  // namespace levelsim::advice
