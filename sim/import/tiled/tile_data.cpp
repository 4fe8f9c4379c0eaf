#include "sim/import/tiled/map.h"

#include <fmt/core.h>
#include <zlib.h>
#include <zstd.h>

#include <array>
#include <memory>

#include "sim/import/shared/text_values.h"

namespace levelsim::tiled {
namespace {

// Four bytes a cell, in blocks of any length.
struct CellStream {
  CellCount count;
  int bytes_held = 0;
  bool is_filled = false;

  void add(std::string_view bytes) {
    for (const char byte : bytes) {
      is_filled = is_filled || byte != 0;
      if (++bytes_held < 4) continue;
      count.add(is_filled);
      bytes_held = 0;
      is_filled = false;
    }
  }
};

using Block = std::array<char, 16'384>;

// Both are false if the data is damaged.
bool unpack_deflate(std::string& packed, std::int64_t most_cells, CellStream& cells) {
  constexpr int zlib_or_gzip = MAX_WBITS + 32;
  z_stream stream{};
  if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) throw std::bad_alloc();
  stream.next_in = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  Block block{};
  int status = Z_OK;
  while (status == Z_OK && cells.count.cells <= most_cells) {
    stream.next_out = reinterpret_cast<Bytef*>(block.data());
    stream.avail_out = block.size();
    status = inflate(&stream, Z_NO_FLUSH);
    cells.add({block.data(), block.size() - stream.avail_out});
  }
  inflateEnd(&stream);
  return status == Z_OK || status == Z_STREAM_END;
}

bool unpack_zstd(const std::string& packed, std::int64_t most_cells, CellStream& cells) {
  const std::unique_ptr<ZSTD_DStream, decltype(&ZSTD_freeDStream)> stream(ZSTD_createDStream(),
                                                                          &ZSTD_freeDStream);
  if (!stream) throw std::bad_alloc();
  ZSTD_inBuffer input{packed.data(), packed.size(), 0};
  Block block{};
  while (cells.count.cells <= most_cells) {
    ZSTD_outBuffer output{block.data(), block.size(), 0};
    const std::size_t wanted = ZSTD_decompressStream(stream.get(), &output, &input);
    if (ZSTD_isError(wanted) != 0) return false;
    cells.add({block.data(), output.pos});
    if (input.pos == input.size && (wanted == 0 || output.pos < output.size)) return wanted == 0;
  }
  return true;
}

CellCount count_listed(std::string_view data, const Location& where) {
  constexpr std::string_view gaps = ", \t\r\n";
  CellCount count;
  for (std::size_t at = data.find_first_not_of(gaps); at != data.npos;) {
    const std::size_t end = data.find_first_of(gaps, at);
    const std::string_view cell = data.substr(at, end - at);
    if (cell.find_first_not_of("0123456789") != cell.npos) {
      throw InputError(where, fmt::format("a layer holds '{:.20}', which is not a tile's number", cell));
    }
    count.add(cell.find_first_not_of('0') != cell.npos);
    at = data.find_first_not_of(gaps, end);
  }
  return count;
}

}  // namespace

CellCount count_cells(std::string_view data, std::string_view encoding, std::string_view compression,
                      std::int64_t most_cells, const Location& where) {
  if (encoding == "csv") return count_listed(data, where);
  if (encoding != "base64") {
    throw InputError(where, fmt::format("a layer's encoding is '{:.20}', not csv or base64", encoding));
  }
  std::optional<std::string> bytes = from_base64(data);
  if (!bytes) throw InputError(where, "a layer is not valid base64");
  CellStream cells;
  if (compression.empty()) {
    cells.add(*bytes);
  } else if (compression != "zlib" && compression != "gzip" && compression != "zstd") {
    throw InputError(where,
                     fmt::format("a layer's compression is '{:.20}', not zlib, gzip or zstd", compression));
  } else if (!(compression == "zstd" ? unpack_zstd(*bytes, most_cells, cells)
                                     : unpack_deflate(*bytes, most_cells, cells))) {
    throw InputError(where, fmt::format("a layer's {} data is damaged", compression));
  }
  return cells.count;
}

}  // namespace levelsim::tiled
