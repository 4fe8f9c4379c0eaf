#include "sim/base/text_file.h"
#include "sim/calibrate/calibration.h"
#include "sim/world/platform_file.h"
#include "targets.h"

namespace levelsim::fuzz {

void try_capture(std::string_view bytes) {
  static const Platform base = read_platform("sata_ssd", {});
  Calibration calibration{.base_name = "sata_ssd", .base = base};
  calibration.captures.push_back(parse_capture(decode_text(bytes, "capture"), "capture"));
  fit_frame(calibration, {});
  fit_disk(calibration);

  Platform written;
  std::vector<std::string> sources;
  require_accepted(
      [&] {
        written =
            read_platform(parse_document(platform_yaml(calibration), {.name = "written.yaml"}), sources);
      },
      "a fitted platform loads");
  calibration_text(calibration, written);
  calibration_json(calibration, written);
}

}  // namespace levelsim::fuzz
