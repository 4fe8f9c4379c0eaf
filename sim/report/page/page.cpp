#include "sim/report/page/page.h"

#include <algorithm>
#include <map>

#include "sim/base/escape.h"
#include "sim/model/work_text.h"
#include "sim/report/page/heat.h"
#include "sim/report/page/parts.h"
#include "sim/report/story.h"
#include "sim/report/timeline/timeline.h"
#include "sim/report/wording.h"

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

namespace {

// The most of the page, in hundredths, that each may take. Runs get whatever is left.
constexpr std::size_t share_of_findings = 40, share_of_stories = 15, share_of_heat = 4;
constexpr std::size_t bytes_of_a_spot = 96;          // of both kinds, with a scene's blame
constexpr std::size_t bytes_to_link = 80;            // a finding to its run and its story, beside the story
constexpr std::int64_t events_for_heat = 1'000'000;  // in all the runs that are played for it alone

std::string work_words_data() {
  return json_list(all_of<WorkKind>(), [](WorkKind work) {
    const auto [doing, one, many] = words_for(work);
    return json_texts(std::array{doing, one, many});
  });
}

struct ScenarioPart {
  std::map<std::size_t, std::string> findings;  // the members of those that are listed, by index
  std::multimap<PageRun::Focus, std::string> sights;
  std::optional<Heat> heat;
  std::size_t world = 0;  // of the heat
};

class PageWriter {
 public:
  PageWriter(const Results& results, const std::vector<PageRuns>& runs, std::size_t size_limit)
      : results_(results), runs_(runs), parts_(results.scenarios.size()) {
    hundredth_ = (size_limit - std::min(size_limit, page().size())) / 100;
    list_findings();
    for (std::size_t i = 0; i < runs.size(); ++i) {
      for (const PageRun& run : runs[i].shown) world_number(i, *run.setup);
      if (runs[i].shown.empty()) continue;
      parts_[i].heat.emplace(runs[i].shown[runs[i].main].setup->atlas);
      parts_[i].world = world_number(i, *runs[i].shown[runs[i].main].setup);
    }
    const std::size_t taken =
        page().size() + listed_ * (story_room_ + bytes_to_link) + share_of_heat * hundredth_;
    room_ = size_limit - std::min(size_limit, taken);
  }

  // The small ones go first, so that what they leave of their shares goes to the large.
  void add_runs() {
    std::vector<std::pair<std::size_t, const PageRun*>> order;
    const auto is_listed = [this](std::size_t scenario, const PageRun& run) {
      return std::ranges::any_of(run.findings,
                                 [&](std::size_t i) { return parts_[scenario].findings.contains(i); });
    };
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      for (const PageRun& run : runs_[i].shown) {
        if (!run.sights.empty() || is_listed(i, run)) order.emplace_back(i, &run);
      }
    }
    std::ranges::stable_sort(order, {}, [](const auto& entry) { return entry.second->steps; });
    for (std::size_t left = order.size(); const auto& [scenario, run] : order)
      add_run(scenario, *run, room_ / left--);
  }

  void add_heat() {
    std::int64_t left =
        std::ranges::count_if(runs_, [](const PageRuns& runs) { return !runs.for_heat.empty(); });
    std::int64_t events_left = events_for_heat;
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      if (runs_[i].for_heat.empty() || !parts_[i].heat) continue;
      const std::int64_t stop = events_left - events_left / left--;
      for (const EventFeed& feed : runs_[i].for_heat) {
        timeline::Recorder recorder(*runs_[i].shown[runs_[i].main].setup);
        const std::string trouble = feed([&](const Event& event, const Names& names) {
          --events_left;
          recorder.on(event, names);
        });
        if (trouble.empty()) parts_[i].heat->add(recorder.take());
        if (!trouble.empty() || events_left <= stop) break;
      }
    }
  }

  std::string page() const {
    std::vector<std::string> scenarios;
    scenarios.reserve(parts_.size());
    for (std::size_t i = 0; i < parts_.size(); ++i) scenarios.push_back(scenario_data(i));
    const std::string words = fmt::format(
        R"("phases":{},"states":{},"works":{},"presences":{},"waitEnds":{},"doubtfulHeading":{},)"
        R"("workWords":{})",
        json_texts(names_of<Phase>), json_texts(names_of<SceneState>), json_texts(names_of<WorkKind>),
        json_texts(names_of<timeline::Presence>), json_texts(names_of<timeline::WaitOutcome>),
        json_text(doubtful_heading), work_words_data());
    return assembled_page(
        totals_text(results_),
        fmt::format(R"({{"format":1,"status":"{}","remarks":{},"scenarios":{},{},"worlds":{},"runs":{}}})",
                    verdict_word(results_.status()), json_texts(closing_remarks(results_)),
                    json_list(scenarios), words, json_list(worlds_), json_list(run_data_)));
  }

 private:
  // Scenarios take turns, so that one with thousands of findings crowds out no other.
  void list_findings() {
    std::vector<std::pair<std::size_t, std::size_t>> turns;  // the finding's index, and its scenario's
    for (std::size_t i = 0; i < parts_.size(); ++i) {
      for (std::size_t j = 0; j < results_.scenarios[i].findings.size(); ++j) turns.emplace_back(j, i);
    }
    const auto passes = [this](const auto& turn) {
      const ScenarioResult& scenario = results_.scenarios[turn.second];
      return !scenario.fails(scenario.findings[turn.first]);
    };
    std::ranges::sort(turns, {}, [&](const auto& turn) { return std::pair(passes(turn), turn); });

    std::size_t room = share_of_findings * hundredth_;
    for (const auto& [finding, scenario] : turns) {
      const ScenarioResult& result = results_.scenarios[scenario];
      std::string members = finding_members(result, result.findings[finding]);
      if (members.size() > room) continue;
      room -= members.size();
      parts_[scenario].findings[finding] = std::move(members);
      ++listed_;
    }
    constexpr std::size_t longest_story = 8000;
    story_room_ = std::min(longest_story, share_of_stories * hundredth_ / std::max<std::size_t>(listed_, 1));
  }

  // Scenarios often share a world, though each has read it for itself.
  std::size_t world_number(std::size_t scenario, const Setup& setup) {
    const auto [known, is_new] = world_numbers_.try_emplace(&setup);
    if (!is_new) return known->second;
    std::string data = world_data(setup, results_.scenarios[scenario].statistics.game.has_value());
    known->second = static_cast<std::size_t>(std::ranges::find(worlds_, data) - worlds_.begin());
    if (known->second == worlds_.size()) worlds_.push_back(std::move(data));
    return known->second;
  }

  void add_run(std::size_t scenario, const PageRun& run, std::size_t share) {
    ScenarioPart& part = parts_[scenario];
    std::vector<std::size_t> listed = run.findings;
    std::erase_if(listed, [&](std::size_t index) { return !part.findings.contains(index); });
    std::vector<Finding> findings;
    std::vector<Time> moments;
    for (const std::size_t index : listed) {
      findings.push_back(results_.scenarios[scenario].findings[index].headline().finding);
      moments.push_back(findings.back().at);
    }

    timeline::Recorder recorder(*run.setup);
    StoryTeller teller(run.setup->world, findings);
    const std::string trouble = run.feed([&](const Event& event, const Names& names) {
      recorder.on(event, names);
      teller.on(event, names);
    });
    timeline::Run timeline = recorder.take();
    // A driver may crash long after the last event.
    for (const Time moment : moments) timeline.end = std::max(timeline.end, moment);
    const std::size_t world = world_number(scenario, *run.setup);
    if (run.is_of_campaign && world == part.world) part.heat->add(timeline);

    const std::size_t number = run_data_.size();
    const std::string lead = fmt::format(R"({{"world":{},"name":{},"trouble":{},)", world,
                                         json_text(run.name), json_text(trouble));
    const auto sight_data = [&](const PageRun::Sight& sight) {
      return fmt::format(R"({{"name":{},"focus":"{}","run":{}}})", json_text(sight.name),
                         name_of(sight.focus), number);
    };
    const std::size_t overhead = lead.size() + json_list(run.sights, sight_data).size() + 2;
    const std::string data = run_data(timeline, moments, share - std::min(share, overhead));
    const bool fits = overhead + data.size() <= room_;
    for (std::size_t i = 0; i < listed.size(); ++i) {
      // A log's own story has the numbers of its lines.
      const Story& own = results_.scenarios[scenario].findings[listed[i]].headline().story;
      part.findings[listed[i]] +=
          fmt::format(R"(,"story":{}{})", story_data(own.empty() ? teller.story(i) : own, story_room_),
                      fits ? fmt::format(R"(,"run":{})", number) : "");
    }
    if (!fits) return;
    room_ -= overhead + data.size();
    run_data_.push_back(lead + data + "}");
    for (const PageRun::Sight& sight : run.sights) part.sights.emplace(sight.focus, sight_data(sight));
  }

  std::string scenario_data(std::size_t index) const {
    const ScenarioResult& scenario = results_.scenarios[index];
    const ScenarioPart& part = parts_[index];
    const std::size_t most_spots = share_of_heat * hundredth_ / bytes_of_a_spot / parts_.size();
    return fmt::format(
        R"({{{},"findings":{},"sights":{},"heat":{}}})",
        scenario_members(scenario, scenario.findings.size() - part.findings.size()),
        json_list(part.findings, [](const auto& entry) { return "{" + entry.second + "}"; }),
        json_list(part.sights, [](const auto& entry) { return entry.second; }),
        part.heat ? fmt::format(R"({{"world":{},{}}})", part.world, part.heat->data(most_spots)) : "null");
  }

  const Results& results_;
  const std::vector<PageRuns>& runs_;
  std::size_t hundredth_ = 0;  // of the room that the page's own code leaves
  std::vector<ScenarioPart> parts_;
  std::size_t listed_ = 0;                 // findings
  std::size_t story_room_ = 0, room_ = 0;  // bytes for each story, and for all the runs to come
  std::map<const Setup*, std::size_t> world_numbers_;
  std::vector<std::string> worlds_, run_data_;
};

}  // namespace
}  // namespace levelsim::page

namespace levelsim {

std::string html_report(const Results& results, const std::vector<PageRuns>& runs, std::size_t size_limit) {
  page::PageWriter writer(results, runs, size_limit);
  writer.add_runs();
  writer.add_heat();
  return writer.page();
}

}  // namespace levelsim
