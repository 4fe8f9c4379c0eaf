#pragma once

#include <filesystem>
#include <string>

namespace levelsim::speed {

// The files of scenarios/walk.lua at another size, in a folder that lasts as long as this does.
class Workload {
 public:
  struct Size {
    int columns = 10, rows = 10;
    int players = 4;
    int hours = 1;
  };

  explicit Workload(const Size& size);
  Workload(const Workload&) = delete;
  Workload& operator=(const Workload&) = delete;
  ~Workload();

  std::string world() const { return folder_ / "grid.yaml"; }
  std::string scenario() const { return folder_ / "walk.lua"; }

 private:
  std::filesystem::path folder_;
};

}  // namespace levelsim::speed
