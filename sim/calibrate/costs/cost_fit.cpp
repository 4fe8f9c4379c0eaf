#include "sim/calibrate/costs/cost_fit.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "sim/base/input_error.h"
#include "sim/calibrate/costs/least_squares.h"
#include "sim/calibrate/costs/samples.h"

namespace levelsim {
namespace logs {
namespace {

Duration as_cost(double nanoseconds) {
  return Duration(std::llround(std::min(nanoseconds, static_cast<double>(Costs::max_cost.count()))));
}

struct Prices {
  std::vector<double> each;  // nanoseconds, by kind of work
  double growth = 0;         // 1 / Costs::doubles_at
  Costs regrowth;            // only `regrow` and `regrow_at`

  double regrowing(const Sample& sample) const {
    return static_cast<double>(regrowth.regrow.count()) *
           static_cast<double>(regrowth.regrown(sample.objects_before, sample.objects_after));
  }
  double predict(const Sample& sample) const {
    double cost = regrowing(sample);
    for (std::size_t i = 0; i < priced_terms; ++i)
      cost += each[i] * (sample.counts[i] + growth * sample.crowding[i]);
    return cost;
  }
};

// The unknowns are the prices, and then the prices times the growth. A kind of work whose cost is stated has
// an equation of its own, and all others share what is left of the frame.
void add_equations(LeastSquares& problem, const Sample& sample, std::size_t terms, double explained = 0) {
  using Factors = std::array<double, 2 * priced_terms>;
  const double weight = sample.weight / (sample.cost * sample.cost);
  Factors shared{};
  double left = sample.cost - explained;
  for (std::size_t i = 0; i < terms; ++i) {
    Factors own{};
    Factors& factors = sample.stated[i] > 0 ? own : shared;
    factors[i] = sample.counts[i];
    factors[i + priced_terms] = sample.crowding[i];
    if (sample.stated[i] > 0) problem.add(own, sample.stated[i], weight);
    left -= sample.stated[i];
  }
  problem.add(shared, left, weight);
}

// One more figure always explains a little of the noise, or of the rounding to microseconds.
bool is_clearly_better(double residual, double than, std::size_t more_figures = 1) {
  return residual < std::pow(0.8, more_figures) * than - 1e-5;
}

LeastSquares problem_of(std::span<const Sample> samples, std::size_t terms) {
  LeastSquares problem(2 * priced_terms);
  for (const Sample& sample : samples) add_equations(problem, sample, terms);
  return problem;
}

// For any one growth the problem is linear, so that is searched for: by halves, and then by ever finer steps.
Prices best_prices(const LeastSquares& problem) {
  constexpr double least_growth = 1e-8, most_growth = 1e-2;
  const auto residual = [&](double growth) { return problem.tied(growth).solve().residual; };
  std::pair best(infinity, least_growth);
  const auto attempt = [&](double growth) { best = std::min(best, {residual(growth), growth}); };
  for (int halvings = 0; std::ldexp(most_growth, -halvings) > least_growth; ++halvings) {
    attempt(std::ldexp(most_growth, -halvings));
  }
  double step = 2;
  for (int round = 0; round < 12; ++round) {
    step = std::sqrt(step);
    const double middle = best.second;
    attempt(middle * step);
    attempt(middle / step);
  }
  const double growth = is_clearly_better(best.first, residual(0)) ? best.second : 0;
  return {problem.tied(growth).solve().unknowns, growth};
}

// A smooth fit shows up the frames in which a table doubled, and is then made again without them.
Prices fit_prices(std::span<const Sample> samples, std::size_t terms) {
  Prices prices = best_prices(problem_of(samples, terms));
  std::vector<double> excess;
  for (const Sample& sample : samples) excess.push_back(sample.cost - prices.predict(sample));
  const std::optional<Regrowth> found = find_regrowth(samples, excess);
  if (!found) return prices;

  prices.regrowth.regrow = as_cost(found->each);
  prices.regrowth.regrow_at = found->at;
  const std::set<std::size_t> spikes(found->spikes.begin(), found->spikes.end());
  LeastSquares problem(2 * priced_terms);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    if (!spikes.contains(i))
      add_equations(problem, samples[i], terms, is_small_step(samples[i]) ? 0 : prices.regrowing(samples[i]));
  }
  Prices refitted = best_prices(problem);
  refitted.regrowth = prices.regrowth;
  return refitted;
}

double error_of(const Prices& prices, const Sample& sample) {
  return std::abs(prices.predict(sample) - sample.cost) / sample.cost;
}

FitError summary_of(std::vector<double> errors) {
  if (errors.empty()) return {};
  std::ranges::sort(errors);
  const auto percentile = [&](std::size_t percent) {
    return errors[(errors.size() * percent + 99) / 100 - 1];
  };
  return {percentile(50), percentile(90), errors.back(), std::ssize(errors)};
}

// Frames of one scene are much alike, so each fold holds out whole scenes.
std::optional<FitError> cross_validate(std::span<const Sample> samples, std::size_t terms) {
  constexpr std::size_t most_folds = 10;
  std::map<SceneId, std::size_t> folds;
  for (const Sample& sample : samples) {
    if (!sample.is_idle) folds.emplace(sample.scene, folds.size() % most_folds);
  }
  if (folds.size() < 2) return std::nullopt;
  std::vector<double> errors;
  for (std::size_t fold = 0; fold < std::min(folds.size(), most_folds); ++fold) {
    const auto is_held_out = [&](const Sample& sample) {
      return !sample.is_idle && folds[sample.scene] == fold;
    };
    std::vector<Sample> seen;
    std::ranges::remove_copy_if(samples, std::back_inserter(seen), is_held_out);
    const Prices prices = fit_prices(seen, terms);
    for (const Sample& sample : samples) {
      if (is_held_out(sample)) errors.push_back(error_of(prices, sample));
    }
  }
  return summary_of(std::move(errors));
}

// The terms that no cause names are used only if they earn their place, also on scenes that are left out.
std::size_t terms_to_use(std::span<const Sample> samples) {
  const auto residual = [&](std::size_t terms) {
    const LeastSquares problem = problem_of(samples, terms);
    return problem.tied(best_prices(problem).growth).solve().residual;
  };
  // Slices that are all of one size cannot tell their own cost from that of their objects.
  const bool knows_slice = problem_of(samples, priced_terms).tied(0).determines(slice_term);
  const std::size_t terms = knows_slice ? priced_terms : slice_term;
  if (!is_clearly_better(residual(terms), residual(priced_kinds), terms - priced_kinds)) return priced_kinds;
  const std::optional<FitError> with = cross_validate(samples, terms),
                                without = cross_validate(samples, priced_kinds);
  return with && without && with->median < 0.8 * without->median ? terms : priced_kinds;
}

void set_figures(CostFit& fit, const Prices& prices) {
  Costs& costs = fit.costs = prices.regrowth;
  const std::array<Duration*, priced_terms> figures{
      &fit.base,          &costs.object,  &costs.script,      &costs.collider,
      &costs.body,        &costs.destroy, &costs.load,        &costs.disable,
      &costs.reset,       &costs.sweep,   &costs.volume_test, &costs.collider_upkeep,
      &costs.body_upkeep, &costs.slice};
  for (std::size_t i = 0; i < priced_terms; ++i) *figures[i] = as_cost(prices.each[i]);
  costs.doubles_at = prices.growth > 0 ? std::llround(1 / prices.growth) : 0;
}

CostFit fit_samples(const SampleSet& set) {
  const std::vector<Sample> samples = set.samples();
  CostFit fit{.frames = set.frames(), .samples = std::ssize(samples), .notes = set.notes()};
  const std::size_t terms = terms_to_use(samples);
  const Prices prices = fit_prices(samples, terms);
  set_figures(fit, prices);

  const LeastSquares linear = problem_of(samples, priced_kinds).tied(prices.growth);
  std::vector<std::string_view> entangled;
  for (std::size_t i = 0; i < priced_kinds; ++i) {
    fit.measured.values[i] = linear.mentions(i);
    if (linear.mentions(i) && !linear.determines(i)) entangled.push_back(names_of<WorkKind>[i]);
  }
  if (!entangled.empty()) {
    fit.notes.push_back(
        fmt::format("these always came in the same proportions, so only their sum is known: {}; "
                    "log scenes of other mixes",
                    fmt::join(entangled, ", ")));
  }

  std::vector<double> errors;
  for (const Sample& sample : samples) {
    if (!sample.is_idle) errors.push_back(error_of(prices, sample));
  }
  fit.fitted = summary_of(errors);
  fit.held_out = cross_validate(samples, terms);
  if (errors.empty()) {
    fit.notes.emplace_back("no frame has a cause with a count, so only the base frame is known");
  } else if (!fit.held_out) {
    fit.notes.emplace_back("all the work was on one scene, so none could be held out");
  }
  return fit;
}

}  // namespace
}  // namespace logs

CostFit fit_costs(const Setup& setup, std::span<const LogSource> logs) {
  logs::SampleSet set(setup.world);
  for (const LogSource& log : logs) set.read(log);
  CostFit fit = logs::fit_samples(set);
  if (fit.samples > 0) return fit;
  throw InputError({logs.empty() ? "the log" : logs.front().path}, "there is no 'frames' event with a cost");
}

}  // namespace levelsim
