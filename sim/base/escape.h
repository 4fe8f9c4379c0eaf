#pragma once

// Users' names and messages stay text, wherever they are shown. All of this is for display: data that is
// read back must not pass through it.

#include <string>
#include <string_view>
#include <vector>

namespace levelsim {

// Valid UTF-8 on one line: control characters and stray bytes become escapes such as \n and \x1b.
std::string printable(std::string_view text);
// The same, but line breaks stay.
std::string printable_lines(std::string_view text);
// Printable, and safe in an XML attribute or element.
std::string xml_text(std::string_view text);
// Printable, as a JSON string with its quotes, and safe inside an HTML script element.
std::string json_text(std::string_view text);
// Printable, and neither markup nor a link in GitHub's Markdown, in a table too. It must not start a line.
std::string markdown_text(std::string_view text);
// Lines in which nothing can be taken for a command by a runner of GitHub Actions.
std::string without_workflow_commands(std::string_view lines);
// Columns that printable text takes on a terminal.
std::size_t text_width(std::string_view text);

// A line that a shell splits into exactly these words.
std::string shell_command(const std::vector<std::string>& words);

}  // namespace levelsim
