#include "c/mappers.h"

namespace levelsim::c {

void Checker::fail(const char* name, const std::string& cause) {
  if (!problem) problem = name + (": " + cause);
}

bool Checker::allows(const char* name, std::int64_t number, Range range) {
  if (problem) return false;
  if ((number >= range.low && number <= range.high) || (range.or_none && number == range.none)) return true;
  std::string cause = number == LEVELSIM_NONE ? "LEVELSIM_NONE" : std::to_string(number);
  if (range.high < range.low) {
    cause += " is out of range, for the world has none";
  } else {
    cause += " is not from " + std::to_string(range.low) + " to " + std::to_string(range.high);
  }
  fail(name, cause);
  return false;
}

bool Checker::allows(const char* name, double number, double low, double high) {
  if (!(number >= low && number <= high))
    fail(name, std::isnan(number) ? "is not a number" : "is out of range");
  return !problem;
}

void Checker::prefix(const char* name, std::optional<std::size_t> index) {
  std::string path = name;
  if (index) path.append("[").append(std::to_string(*index)).append("]");
  if (!problem->starts_with(':')) path += '.';
  problem = path + *problem;
}

}  // namespace levelsim::c
