#pragma once

#include <string>

namespace levelsim::fuzz {

// Changes one number, word or line. Unlike most changes of bytes, that leaves the syntax whole, and so
// reaches the code behind a parser.
void mutate_text(std::string& text, unsigned seed);

}  // namespace levelsim::fuzz
