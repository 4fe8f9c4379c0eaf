#pragma once

#include <algorithm>
#include <set>
#include <sstream>
#include <string>

#include "sim/app/starter/starter.h"

namespace levelsim {

using Words = std::set<std::string>;

inline std::string starter_text(std::string_view path) {
  const auto file = std::ranges::find(starter_files(), path, &StarterFile::path);
  return file != starter_files().end() ? std::string(file->text) : "";
}

// Each "lower_case.word" in the text.
inline Words quoted_words(const std::string& text) {
  Words words;
  for (std::size_t open = text.find('"'); open != std::string::npos; open = text.find('"', open + 1)) {
    const std::size_t close = text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.", open + 1);
    if (close != std::string::npos && close > open + 1 && text[close] == '"')
      words.insert(text.substr(open + 1, close - open - 1));
  }
  return words;
}

// What an error offers, as in "unknown key 'x'; choose from: a, b".
inline Words choices_in(const std::string& error) {
  constexpr std::string_view lead = "choose from: ";
  const std::size_t start = error.find(lead);
  std::istringstream list(start == std::string::npos ? "" : error.substr(start + lead.size()));
  Words words;
  for (std::string word; std::getline(list >> std::ws, word, ',');) words.insert(word);
  return words;
}

}  // namespace levelsim
