#include "sim/check/findings.h"

namespace levelsim::check {

Finding* Findings::admit(const FindingFacts& facts) {
  if (is_dropped_ && is_dropped_(facts)) return nullptr;
  const std::pair rank(!facts.fault, facts.badness);
  const std::tuple identity(facts.kind, facts.severity, facts.subject);
  const auto entry = kept_.find(identity);
  if (entry == kept_.end()) {
    if (counts_[facts.kind] == most_of_a_kind) return nullptr;
    ++counts_[facts.kind];
    kept_.emplace(identity, Kept{findings_.size(), rank});
    return &findings_.emplace_back(Finding{facts.kind, std::string(facts.subject), facts.severity});
  }
  if (rank <= entry->second.rank) return nullptr;
  entry->second.rank = rank;
  return &findings_[entry->second.index];
}

void Findings::write(Finding& finding, const FindingFacts& facts, Explanation explanation) const {
  finding.message = std::move(explanation.message);
  if (machine_) {
    finding.peer = *machine_;
    finding.message.insert(0, machine_->empty() ? "on the host: " : "on " + finding.peer + "'s machine: ");
  }
  finding.advice = std::move(explanation.advice);
  finding.remedy = std::move(explanation.remedy);
  finding.at = facts.at;
  if (facts.kind == FindingKind::hitch || facts.kind == FindingKind::late_scene)
    finding.amount = Duration(facts.badness);
  finding.injected = facts.fault.has_value();
  if (facts.fault) finding.message.append(" (injected fault: ").append(name_of(*facts.fault)).append(")");
  if (watcher_) watcher_(finding);
}

std::vector<Finding> Findings::take() {
  std::ranges::stable_sort(findings_, {}, &Finding::at);
  kept_.clear();
  counts_ = {};
  return std::move(findings_);
}

}  // namespace levelsim::check
