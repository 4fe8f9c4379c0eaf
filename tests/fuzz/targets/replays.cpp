#include "bundle.h"
#include "sim/app/replay/replay_file.h"
#include "sim/report/result/comparison.h"
#include "sim/report/result/merge.h"
#include "sim/report/result/result.h"
#include "sim/report/writers.h"
#include "targets.h"

namespace levelsim::fuzz {
namespace {

void try_results(std::string_view text) {
  const Results results = parse_results(text, "results.json");
  require_accepted([&] { parse_results(json_report(results), "again.json"); }, "written results read back");
  compare_results(results, results, {});
  // It stands in for the other shards of its campaign too.
  std::vector<ShardResults> shards(static_cast<std::size_t>(results.shard.count), {"results.json", results});
  for (int index = 0; ShardResults & shard : shards) shard.results.shard.index = ++index;
  const Results merged = merge_shards(std::move(shards));
  json_report(merged);
}

std::string choices_yaml(const Tapes& tapes) {
  YAML::Emitter yaml;
  emit_choices(yaml, tapes);
  return emitted_text(yaml);
}

}  // namespace

void try_replay(std::string_view bytes) {
  if (bytes.starts_with('{')) return try_results(bytes);
  const Bundle bundle(std::string(bytes) + "\n--> walk.lua\n", "replay.yaml");
  const Replay replay = read_replay(bundle.first_path());
  // A few bytes may stand for millions of draws, and writing those would starve the fuzzer.
  if (replay.run.tapes.streams.empty() || replay.run.tapes.draws() > 10'000) return;
  const std::string text = choices_yaml(replay.run.tapes);
  require_accepted(
      [&] {
        const Tapes again = read_choices(parse_document(text, {.name = "again.yaml"}));
        require(choices_yaml(again) == text, "choices survive being written and read");
      },
      "written choices read back");
}

}  // namespace levelsim::fuzz
