#pragma once

// Amounts as files give them, to the nanosecond or byte, so that units.h reads back the same.

#include <string>

#include "levelsim/units.h"

namespace levelsim {

std::string exact_text(Duration duration);  // "12.545ms"
std::string exact_text(Bytes bytes);        // "560MB"

// Cut down to so many leading digits, for a figure that a person will read.
std::int64_t leading_digits(std::int64_t number, int digits);

}  // namespace levelsim
