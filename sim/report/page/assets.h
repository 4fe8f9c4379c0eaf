#pragma once

#include <string>
#include <string_view>

namespace levelsim::page {

// assets/page.html with its style and its scripts in it, around a verdict in words and the report's JSON.
std::string assembled_page(std::string_view verdict, std::string_view report);

}  // namespace levelsim::page
