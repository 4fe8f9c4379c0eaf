#include "sim/check/findings.h"

namespace levelsim::check {

Finding* Findings::admit(const Claim& claim) {
  const std::pair rank(!claim.fault, claim.badness);
  const auto [entry, is_new] =
      kept_.try_emplace({claim.kind, claim.severity, claim.subject}, Kept{findings_.size(), rank});
  if (is_new) return &findings_.emplace_back(Finding{claim.kind, std::string(claim.subject), claim.severity});
  if (rank <= entry->second.rank) return nullptr;
  entry->second.rank = rank;
  return &findings_[entry->second.index];
}

void Findings::write(Finding& finding, const Claim& claim, Story story) {
  finding.message = std::move(story.message);
  finding.advice = std::move(story.advice);
  finding.at = claim.at;
  finding.injected = claim.fault.has_value();
  if (claim.fault) finding.message.append(" (injected fault: ").append(name_of(*claim.fault)).append(")");
}

std::vector<Finding> Findings::take() {
  std::ranges::stable_sort(findings_, {}, &Finding::at);
  kept_.clear();
  return std::move(findings_);
}

}  // namespace levelsim::check
