#include "sim/input/import/shared/numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace levelsim {

std::vector<double> numbers_in(std::string_view text) {
  constexpr std::string_view gaps = " \t\n,:(){}[]";
  std::vector<double> numbers;
  for (std::size_t at = text.find_first_not_of(gaps); at != text.npos;
       at = text.find_first_not_of(gaps, at)) {
    const std::size_t end = std::min(text.find_first_of(gaps, at), text.size());
    double value = 0;
    const auto [stop, error] = std::from_chars(text.data() + at, text.data() + end, value);
    if (error == std::errc() && stop == text.data() + end && std::isfinite(value)) numbers.push_back(value);
    at = end;
  }
  return numbers;
}

}  // namespace levelsim
