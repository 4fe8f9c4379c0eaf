#pragma once

// Numbers with units, as files and options spell them.

#include <cstdint>
#include <string>
#include <string_view>

#include "levelsim/units.h"
#include "sim/base/input_error.h"
#include "sim/base/text.h"

namespace levelsim {

inline constexpr Duration max_duration = 24h * 3650;
inline constexpr Bytes max_bytes = 1'000'000_MB;

// Each throws an InputError at `where`, which names `key` if there is one. Numbers are decimal and may
// have a fraction, an exponent and underscores. Amounts with units are exact to the nanosecond or byte,
// and are never negative.

// "16.7ms" or "10 min", in ns, us, µs, ms, s, min or h.
Duration parse_duration(std::string_view text, const Location& where, std::string_view key = {});
// A number with no unit, from a file that levelsim wrote. It may be as much as a Duration holds.
Duration parse_microseconds(std::string_view text, const Location& where, std::string_view key = {});
// "8MB" or "1.5 GiB".
Bytes parse_bytes(std::string_view text, const Location& where, std::string_view key = {});
// "100MB/s", as bytes a second: at least 1 kB.
Bytes parse_bandwidth(std::string_view text, const Location& where, std::string_view key = {});
// A whole number from `low` to `high`, neither of which is negative.
std::int64_t parse_count(std::string_view text, std::int64_t low, std::int64_t high, const Location& where,
                         std::string_view key = {});
double parse_number(std::string_view text, double low, double high, const Location& where,
                    std::string_view key = {});
// "0.1" or "10%", in billionths.
std::int64_t parse_billionths(std::string_view text, const Location& where, std::string_view key = {});

// To the nanosecond or byte, so that they read back the same.
std::string exact_text(Duration duration);  // "12.545ms"
std::string exact_text(Bytes bytes);        // "560MB"
// The number cut down to so many leading digits, for a figure that a person will read.
std::int64_t leading_digits(std::int64_t number, int digits);

// Without spaces and tabs at its ends, or the no-break and thin spaces that word processors put before a
// unit.
std::string_view trim_spaces(std::string_view text);

}  // namespace levelsim
