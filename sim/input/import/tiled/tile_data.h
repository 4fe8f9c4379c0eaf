#pragma once

#include <cstdint>
#include <string_view>

#include "sim/model/input_error.h"

namespace levelsim::tiled {

struct CellCount {
  std::int64_t cells = 0, tiles = 0;  // tiles are the cells that are not empty

  void add(bool is_filled) {
    ++cells;
    tiles += is_filled ? 1 : 0;
  }
};

// The text of a layer or a chunk. `encoding` is csv or base64, and `compression` is empty, zlib, gzip or
// zstd. Unpacking stops soon after `most_cells`. Throws InputError at `where`.
CellCount count_cells(std::string_view data, std::string_view encoding, std::string_view compression,
                      std::int64_t most_cells, const Location& where);

}  // namespace levelsim::tiled
