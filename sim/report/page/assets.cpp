#include "sim/report/page/assets.h"

#include <map>

#include "sim/base/escape.h"

namespace levelsim::page {

std::string assembled_page(std::string_view verdict, std::string_view report) {
  std::map<std::string_view, std::string> parts{{"verdict", xml_text(verdict)},
                                                {"report", std::string(report)}};
  const auto add = [&parts](std::string_view part, std::string_view text) { parts[part] += text; };
#include "page_assets.inc"

  // Only the frame is searched for marks, so a user's text cannot be taken for one.
  std::string page;
  std::string_view rest = parts["frame"];
  for (std::size_t mark = rest.find("{{"); mark != std::string_view::npos; mark = rest.find("{{")) {
    const std::size_t end = rest.find("}}", mark);
    page.append(rest.substr(0, mark)).append(parts.at(rest.substr(mark + 2, end - mark - 2)));
    rest.remove_prefix(end + 2);
  }
  return page.append(rest);
}

}  // namespace levelsim::page
