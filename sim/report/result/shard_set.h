#pragma once

#include <span>

#include "sim/report/result/merge.h"

namespace levelsim {

// Throws InputError unless these are all the shards of one campaign, each once and each complete.
void check_shard_set(std::span<const ShardResults> shards);

}  // namespace levelsim
