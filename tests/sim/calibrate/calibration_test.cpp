#include "sim/calibrate/calibration.h"

#include "sim/world/platform_file.h"
#include "tests/support/input_errors.h"
#include "tests/support/scratch.h"

namespace levelsim {
namespace {

using Milliseconds = std::vector<double>;

Capture capture_of(const std::string& text) { return parse_capture(text, "capture"); }

std::string fio_with(const std::string& options, std::int64_t block, std::int64_t reads_per_s,
                     std::int64_t median_ns) {
  const auto number = [](std::int64_t value) { return std::to_string(value); };
  return R"({"fio version": "fio-3.1", "global options": {"direct": "1", "ioengine": "libaio"}, "jobs": [{"jobname": "j", "job options": {)" +
         options + R"(}, "read": {"io_bytes": )" + number(block * reads_per_s * 2) +
         R"(, "runtime": 2000, "bw": 1, "iops": )" + number(reads_per_s) + R"(, "clat_ns": {"mean": )" +
         number(median_ns) + R"(, "max": 99000000, "percentile": {"5.000000": )" +
         number(median_ns * 55 / 100) + R"(, "50.000000": )" + number(median_ns) + R"(, "95.000000": )" +
         number(median_ns * 145 / 100) + R"(, "99.900000": )" + number(median_ns * 10) +
         R"(, "0.00": 0, "0.00": 0}}}}]})";
}

class Calibrate : public testing::Test {
 protected:
  Platform fit(const std::vector<std::string>& texts, const FrameFitOptions& options = {}) {
    calibration = {.base_name = "sata_ssd", .base = read_platform("sata_ssd", {})};
    for (const std::string& text : texts) calibration.captures.push_back(capture_of(text));
    fit_frame(calibration, options);
    fit_disk(calibration);
    std::vector<std::string> sources;
    return read_platform(parse_document(platform_yaml(calibration), {.name = "written.yaml"}), sources);
  }

  Calibration calibration;
};

TEST_F(Calibrate, KnowsEachFormatByItsContent) {
  struct Case {
    std::string text;
    CaptureFormat format;
    Milliseconds frames;
  };
  const std::vector<Case> cases{
      {"//GameName=a,b\nApplication,ProcessID,SwapChainAddress,msBetweenPresents,GPU\ng,1,0x1,3,\"a, "
       "b\"\nh,2,0x1,9\ng,1,0x1,NA\ng,1,0x1,4.5\n",
       CaptureFormat::presentmon,
       {3, 4.5}},
      {"Application,FrameTime,MsBetweenPresents\ng,1,2\n", CaptureFormat::presentmon, {2}},
      {"Application;FrameTime\ng;16,5\n", CaptureFormat::presentmon, {16.5}},
      {R"({"Info": {"ProcessName": "g"}, "Runs": [{"CaptureData": {"MsBetweenPresents": [1, 2]}}, {"CaptureData": {"MsBetweenPresents": [3]}}]})",
       CaptureFormat::presentmon,
       {1, 2, 3}},
      {"EVENTS,FrameTime,FrameTime\n,33,1\nLoad##1.5;Tick##2,34,1,7\nEVENTS,FrameTime,FrameTime,New\n["
       "HasHeaderRowAtEnd],1,[platform],Windows\n",
       CaptureFormat::unreal_csv,
       {33, 34}},
      {R"({"traceEvents": [{}, {"name": "RunLoop", "ph": "X", "ts": 9.5, "dur": 2000, "args": {"dur": 1}},)"
       R"({"name": "Frame", "ph": "X", "ts": 0, "dur": 5}, {"name": "RunLoop", "ph": "X", "ts": 1, "dur": 1500}], "metadata": [{}]})",
       CaptureFormat::chrome_trace,
       {1.5, 2}},
      {R"([{"name": "Frame", "ph": "B", "ts": 0}, {"name": "a", "ph": "B", "ts": 1}, {"ph": "E", "ts": 2}, {"ph": "E", "ts": 8000},)"
       "\n",
       CaptureFormat::chrome_trace,
       {8}},
  };
  for (const Case& each : cases) {
    const Capture capture = capture_of(each.text);
    EXPECT_EQ(capture.format, each.format) << each.text;
    EXPECT_EQ(capture.streams.at(0).frame_ms, each.frames) << each.text;
  }
  EXPECT_EQ(capture_of(cases[0].text).skipped_rows, 1);
  EXPECT_EQ(capture_of(cases[5].text).events, 4);
  EXPECT_EQ(capture_of(R"({"t_us": 0, "event": "log"})").format, CaptureFormat::event_log);
  const Capture fio = capture_of("fio: terminating {on} signal 2\n" +
                                 fio_with(R"("bs": "4k")", 4096, 100, 1000) + "\nRun status");
  EXPECT_TRUE(fio.leading_text);
  EXPECT_EQ(fio.jobs.at(0).bytes_per_s(), 409'600);
  EXPECT_EQ(fio.jobs.at(0).latency->at(1), 550);
}

TEST_F(Calibrate, RefusesWhatItCannotUse) {
  expect_refusals(
      [&](const std::string& text) { fit({text}); },
      {{"", "capture: the file is empty"},
       {"hello\n", "this is not fio JSON"},
       {"Application,ProcessID\ng,1\n", "capture:1: the header has no MsBetweenPresents"},
       {"Application,FrameTime\n", "no frames"},
       {"Application,FrameTime\ng,1\ng,nan\n", "capture:3: FrameTime"},
       {"Application,FrameTime\ng,-1\n", "capture:2: FrameTime"},
       {"Application,FrameTime\ng,16000\n", "must be in milliseconds"},
       {R"({"traceEvents": [{"name": "Draw", "ph": "X", "dur": 5}]})", "--frame-event, such as 'Draw'"},
       {R"({"traceEvents": [{"name": "Frame", "ph": "X", "dur": -5}]})", "event 1: a frame lasts"},
       {"{\"traceEvents\": [\n{\"dur\": 1e999}]}", "capture:2: this is not valid JSON"},
       {"{\"traceEvents\": " + std::string(100'000, '['), "nested more than 64"},
       {"{\"fio version\": " + std::string(100'000, '['), "nested more than 64"},
       {"{\"fio version\": \"3\",\n\"jobs\": [", "capture:2: this is not valid JSON"},
       {R"({"fio version": "3", "jobs": [{"read": {"io_bytes": 0}}, 7]})", "no job read anything"},
       {fio_with(R"("iodepth": "deep")", 4096, 1, 1), "iodepth"}});
}

TEST_F(Calibrate, TakesPercentilesByNearestRank) {
  Milliseconds frames{20};
  for (int frame = 20; frame > 1; --frame) frames.push_back(frame - 1);
  const FrameTimes times = frame_times(frames);
  EXPECT_EQ((Milliseconds{times.mean, times.median, times.p95, times.p99, times.worst}),
            (Milliseconds{10.5, 10, 19, 20, 20}));
  EXPECT_EQ(frame_times(Milliseconds{1, 5, 5}).worst_index, 1U);
}

TEST_F(Calibrate, FitsTheBaseFrameAndReportsDriftAsError) {
  std::string steady = "Application,FrameTime\n", drifting = steady;
  for (int frame = 0; frame < 200; ++frame) {
    steady += "game," + std::to_string(8 + (frame * 37 % 100 + 1) * 0.04) + "\ndwm.exe,16\ndwm.exe,16\n";
    drifting += frame < 100 ? "game,8\n" : "game,10\n";
  }
  const Platform platform = fit({steady});
  EXPECT_EQ(platform.frame.base, 10ms);
  EXPECT_EQ(platform.frame.spread, 2ms);
  EXPECT_FALSE(platform.assumed[WorkKind::base]);
  EXPECT_TRUE(platform.assumed[WorkKind::objects]);
  EXPECT_NEAR(calibration.held_out.at(0).error, 0, 1e-9);
  EXPECT_EQ(fit({steady}, {.application = "dwm"}).frame.base, 16ms);
  fit({drifting});
  EXPECT_NEAR(calibration.held_out.at(0).error, 0.2, 1e-9);
}

TEST_F(Calibrate, LeavesOutTheWaitForTheDisplayAndFindsARateThatFits) {
  EXPECT_EQ(fit({"Application,SyncInterval,FrameTime,CPUBusy\ng,1,16.7,5\n"}).frame.base, 5ms);
  EXPECT_EQ(fit({"Application,SyncInterval,MsBetweenPresents,MsInPresentAPI\ng,1,16,10\n"}).frame.base, 6ms);
  EXPECT_EQ(fit({"Application,SyncInterval,FrameTime,CPUBusy\ng,0.0,12,5\n"}).frame.base, 12ms);
  EXPECT_EQ(fit({"Application,FrameTime\ng,28\n"}).frame.rate, 30);
  EXPECT_EQ(fit({"Application,FrameTime\ng,28\n"}, {.rate = 60}).frame.rate, 60);
  const Platform unreal =
      fit({"EVENTS,FrameTime,GameThreadTime\n,33.3,12\n[HasHeaderRowAtEnd],1,[targetframerate],30\n"});
  EXPECT_EQ(unreal.frame.base, 12ms);
  EXPECT_EQ(unreal.frame.rate, 30);
}

TEST_F(Calibrate, AnUnknownSyncIntervalIsNotZero) {
  const std::string header = "Application,SyncInterval,MsBetweenPresents,MsInPresentAPI\n";
  EXPECT_EQ(fit({header + "g,-1,16,12\n"}).frame.base, 4ms);
  EXPECT_EQ(fit({header + "g,-1,16,12\ng,-1,16,12\ng,1,16,12\n"}).frame.base, 4ms);
  EXPECT_EQ(fit({header + "g,4294967295,12,8\ng,4294967295,12,8\ng,0,12,8\n"}).frame.base, 12ms);
  EXPECT_EQ(fit({"Application,MsBetweenPresents,MsInPresentAPI\ng,16,12\n"}).frame.base, 4ms);
  const std::string capframex =
      R"({"Runs": [{"CaptureData": {"MsBetweenPresents": [12], "MsInPresentAPI": [8], "SyncInterval": )";
  EXPECT_EQ(fit({capframex + "[1]}}]}"}).frame.base, 4ms);
  EXPECT_EQ(fit({capframex + "[0]}}]}"}).frame.base, 12ms);
}

// A job of a second, with 100 reads of `block` bytes.
std::string fio_job(const std::string& members, std::int64_t block,
                    const std::string& times = R"("clat_ns": {"mean": 0})") {
  return "{" + members + R"(, "read": {"runtime": 1000, "bw": 1, "iops": 100, "io_bytes": )" +
         std::to_string(100 * block) + ", " + times + "}}";
}

std::string fio_of(const std::string& jobs) {
  return R"({"fio version": "fio-3.41", "jobs": [)" + jobs + "]}";
}

TEST_F(Calibrate, JobsThatRanTogetherAddUp) {
  const std::string first = R"("jobname": "a", "groupid": 0, "job_start": 5000)";
  const std::pair<std::string, Bytes> cases[] = {
      {R"("jobname": "a", "groupid": 0)", 200_MB},
      {R"("jobname": "b", "groupid": 1, "job options": {"new_group": ""})", 200_MB},
      {R"("jobname": "b", "groupid": 1, "job_start": 5100)", 200_MB},
      {R"("jobname": "a", "groupid": 1)", 100_MB},
      {R"("jobname": "b", "groupid": 0, "job options": {"wait_for": "a"})", 100_MB},
      {R"("jobname": "b", "groupid": 0, "job_start": 6000)", 100_MB},
      {R"("jobname": "a", "groupid": 0, "hostname": "other")", 100_MB}};
  for (const auto& [second, bandwidth] : cases)
    EXPECT_EQ(fit({fio_of(fio_job(first, 1'000'000) + "," + fio_job(second, 1'000'000))}).disk.bandwidth,
              bandwidth)
        << second;
}

TEST_F(Calibrate, TheQueueDepthIsWhatTheCaptureShows) {
  const std::pair<std::string, std::int64_t> cases[] = {
      {R"("job options": {"ioengine": "mmap", "iodepth": "32"}, "iodepth_level": {"1": 100})", 1},
      {R"("job options": {"iodepth": "24"}, "iodepth_level": {"1": 0.1, "16": 99.9})", 24},
      {R"("job options": {"iodepth": "128"}, "iodepth_level": {">=64": 100})", 128},
      {R"("job options": {"group_reporting": ""}, "job_runtime": 3010, "iodepth_level": {"2": 100})", 6}};
  for (const auto& [members, in_flight] : cases)
    EXPECT_EQ(capture_of(fio_of(fio_job(members, 4096))).jobs.at(0).in_flight, in_flight) << members;
}

TEST_F(Calibrate, LatencyIncludesSubmissionAndIsNeverZeroForWantOfAMeasurement) {
  const auto disk_of = [&](const std::string& times) {
    return fit({fio_of(fio_job(R"("jobname": "a")", 560, times))}).disk;
  };
  const std::string completion = R"("clat_ns": {"mean": 5000, "percentile": {"5.0": 5000, "50.0": 5000}})";
  // The preset's disk transfers 560 bytes in 1 us.
  EXPECT_EQ(disk_of(completion).latency, 4us);
  EXPECT_EQ(disk_of(completion + R"(, "slat_ns": {"mean": 3000})").latency, 7us);
  EXPECT_EQ(disk_of(completion + R"(, "lat_ns": {"mean": 9000})").latency, 8us);
  EXPECT_EQ(disk_of(completion + R"(, "lat_ns": {"mean": 9000, "percentile": {"5.0": 7000, "50.0": 7000}})")
                .latency,
            6us);
  for (const char* times :
       {R"("clat_ns": {"mean": 0, "max": 0})", R"("clat_ns": {"mean": 1e7, "percentile": {"99.0": 9e7}})"}) {
    const auto disk = disk_of(times);
    EXPECT_GT(disk.latency, 1ms) << times;
    EXPECT_LT(disk.latency, 10ms) << times;
    EXPECT_GT(disk.jitter, 1ms) << times;
  }
  EXPECT_THAT(error_of([&] { fit({fio_of(fio_job(R"("job options": {"rate": "1m"})", 1'000'000))}); }),
              HasSubstr("held to a rate"));
}

TEST_F(Calibrate, FitsTheDiskAndPredictsAJobThatItDidNotUse) {
  const std::string one = fio_with(R"("rw": "randread")", 4096, 100, 10'000'000);
  EXPECT_TRUE(fit({one}).assumed[WorkKind::stall]) << "small reads say nothing of the bandwidth";
  const Platform platform = fit({one, fio_with(R"("rw": "randread", "iodepth": "32")", 4096, 400, 80'000'000),
                                 fio_with(R"("rw": "read", "bs": "1m")", 1'000'000, 100, 10'000'000),
                                 fio_with(R"("rw": "randread", "iodepth": "2")", 4096, 160, 12'000'000)});
  EXPECT_FALSE(platform.assumed[WorkKind::stall]);
  EXPECT_EQ(platform.disk.bandwidth, 100_MB);
  EXPECT_EQ(platform.disk.latency, 4959us);
  EXPECT_EQ(platform.disk.jitter, 10ms);
  EXPECT_EQ(platform.disk.tail, 100ms);
  EXPECT_EQ(platform.disk.queue_depth, 4);
  EXPECT_THAT(calibration.held_out.at(0).what, HasSubstr("at depth 2"));
  EXPECT_NEAR(calibration.held_out.at(0).error, 2 / 0.0105 / 160 - 1, 1e-3);
}

TEST_F(Calibrate, ProbesAFolderWithoutChangingIt) {
  const Scratch scratch;
  EXPECT_THAT(error_of([&] { read_capture(scratch.path()); }), HasSubstr("hold too little"));
  const std::string data(8 << 20, 'x');
  scratch.write("game.pak", data);
  const Capture capture = read_capture(scratch.path());
  ASSERT_FALSE(capture.jobs.empty());
  EXPECT_EQ(capture.jobs[0].block, 4096);
  EXPECT_GT(capture.jobs[0].latency->mean, 0);
  EXPECT_TRUE(scratch.read("game.pak") == data);
}

}  // namespace
}  // namespace levelsim
