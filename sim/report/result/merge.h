#pragma once

#include <span>

#include "sim/report/result/result.h"

namespace levelsim {

struct ShardResults {
  std::string file;  // what errors call it
  Results results;
};

// What one campaign would have given, from all of its shards in any order. Throws InputError for a shard that
// is missing, repeated, interrupted or of another campaign.
Results merge_shards(std::vector<ShardResults> shards);

// Throws InputError unless these are all the shards of one campaign, each once and each complete.
void check_shard_set(std::span<const ShardResults> shards);

}  // namespace levelsim
