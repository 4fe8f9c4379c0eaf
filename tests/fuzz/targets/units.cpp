#include "sim/world/fields.h"

#include "sim/app/options.h"
#include "sim/base/unit_text.h"
#include "targets.h"

namespace levelsim::fuzz {

// The first byte picks the parser.
void try_units(std::string_view bytes) {
  if (bytes.empty()) return;
  const std::string_view text = bytes.substr(1, bytes.find('\n') - 1);
  const Location where{"amount"};
  const auto reads_back = [&](auto value, auto parse, const std::string& written) {
    require_accepted([&] { require(parse(written, where, "") == value, written + " is exact"); },
                     "an amount that is written reads back");
  };
  switch (bytes[0]) {
    case 'd': {
      const Duration duration = parse_duration(text, where);
      require(duration >= 0s && duration <= max_duration, "a duration is in range");
      return reads_back(duration, parse_duration, exact_text(duration));
    }
    case 's': {
      const Bytes size = parse_bytes(text, where);
      require(size.count >= 0 && size <= max_bytes, "a size is in range");
      return reads_back(size, parse_bytes, exact_text(size));
    }
    case 'b': return require(parse_bandwidth(text, where).count >= 1000, "a bandwidth is in range");
    case 'c': return require(parse_count(text, 1, INT64_MAX, where) >= 1, "a count is in range");
    case 'n': return require(std::abs(parse_number(text, -1e9, 1e9, where)) <= 1e9, "a number is in range");
    case 'p': {
      const Chance chance = parse_chance(text, where);
      return reads_back(chance, parse_chance, chance_text(chance));
    }
    case 'f': {
      FaultOverrides faults;
      return parse_faults(text, faults);
    }
    default: parse_shard(text);
  }
}

}  // namespace levelsim::fuzz
