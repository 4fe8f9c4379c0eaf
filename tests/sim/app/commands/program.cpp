#include "tests/sim/app/commands/program.h"

#include <sys/wait.h>

#include <cstdlib>

namespace levelsim {

const char* const Program::forgetful_lift = R"(
  local restarts = 0
  sim:participant("lift", { ["restart.main"] = function(ticket)
    restarts = restarts + 1
    if restarts < 2 then ticket:done() end
  end })
  local player = sim:join("p1", { at = { 10, 10 } })
  while sim:chance(0.9) do
    if sim:chance(0.2) then
      sim:restart()
      sim:wait_ready()
    else
      restarts = 0
      player:walk_to({ sim:int(1, 40), 10 })
    end
  end)";

Program::Program() {
  scratch.write("world.yaml", R"(format: 1
start: hall
platform:
  frame: {rate: 50, base: 10ms}
  disk: {latency: 10ms, bandwidth: 100MB/s}
  costs: {object: 10us}
streaming: {activation: {per_frame: 500}}
flow: {timeout: none}
players: {speed: 10}
scenes:
  hall: {bounds: {min: [0, 0], max: [100, 20]}, size: 1MB, objects: 100}
  cave: {bounds: {min: [100, 0], max: [200, 20]}, size: 100MB, objects: 5000}
volumes:
  near_hall: {scenes: [hall], box: {min: [-10, -10], max: [140, 30]}}
  near_cave: {scenes: [cave], box: {min: [60, -10], max: [210, 30]}}
)");
}

Program::Finished Program::shell(const std::string& line) const {
  const Scratch streams;
  const std::string command = "cd '" + scratch.path().string() +
                              "' && PATH='" LEVELSIM_PROGRAM_FOLDER "':$PATH && (" + line + ") >'" +
                              streams.path().string() + "/out' 2>'" + streams.path().string() + "/err'";
  const int status = std::system(command.c_str());
  return {WEXITSTATUS(status), streams.read("out"), streams.read("err")};
}

nlohmann::json Program::scenario_of(const std::string& line, int status) const {
  const Finished finished = shell(line + " --json -");
  EXPECT_EQ(finished.status, status) << line << "\n" << finished.err;
  return nlohmann::json::parse(finished.out).at("scenarios").at(0);
}

void Program::write_scenario(const std::string& name, const std::string& body,
                             const std::string& fields) const {
  const std::string world =
      (scratch.path() / "world.yaml").lexically_relative((scratch.path() / name).parent_path());
  scratch.write(name,
                "return { world = '" + world + "', " + fields + " run = function(sim) " + body + "\nend }\n");
}

std::vector<std::string> Program::files() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.path())) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(scratch.path()));
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace levelsim
