#include "sim/check/findings.h"

namespace levelsim::check {

Finding* Findings::admit(const Claim& claim) {
  if (is_void_ && is_void_(claim)) return nullptr;
  const std::pair rank(!claim.fault, claim.badness);
  const std::tuple identity(claim.kind, claim.severity, claim.subject);
  const auto entry = kept_.find(identity);
  if (entry == kept_.end()) {
    if (counts_[claim.kind] == most_of_a_kind) return nullptr;
    ++counts_[claim.kind];
    kept_.emplace(identity, Kept{findings_.size(), rank});
    return &findings_.emplace_back(Finding{claim.kind, std::string(claim.subject), claim.severity});
  }
  if (rank <= entry->second.rank) return nullptr;
  entry->second.rank = rank;
  return &findings_[entry->second.index];
}

void Findings::write(Finding& finding, const Claim& claim, Story story) const {
  finding.message = std::move(story.message);
  if (machine_) {
    finding.peer = *machine_;
    finding.message.insert(0, machine_->empty() ? "on the host: " : "on " + finding.peer + "'s machine: ");
  }
  finding.advice = std::move(story.advice);
  finding.at = claim.at;
  if (claim.kind == FindingKind::hitch || claim.kind == FindingKind::late_scene)
    finding.amount = Duration(claim.badness);
  finding.injected = claim.fault.has_value();
  if (claim.fault) finding.message.append(" (injected fault: ").append(name_of(*claim.fault)).append(")");
  if (watcher_) watcher_(finding);
}

std::vector<Finding> Findings::take() {
  std::ranges::stable_sort(findings_, {}, &Finding::at);
  kept_.clear();
  counts_ = {};
  return std::move(findings_);
}

}  // namespace levelsim::check
