#include "training/learner/replay_window.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/base/share_out.h"
#include "models/interface/outputs.h"
#include "training/data/shard.h"

namespace tablut {
namespace {

/// The network forecasts where the pieces will stand this many plies on.
constexpr int kForecastPlies = 8;

/// A draw would spend its time waiting for memory, so it asks for what it needs this many
/// positions early.
constexpr std::size_t kAhead = 16;

}  // namespace

std::size_t ReplayWindow::rule_set_of(const Rules& rules) {
  // Going further back would keep the oldest alive, and with it all those after.
  constexpr std::size_t kRecent = 16;
  for (std::size_t back = 1; back <= std::min(kRecent, rule_sets_.size()); ++back) {
    if (rule_sets_[rule_sets_.size() - back].variant.rules() == rules)
      return rule_sets_.size() - back;
  }
  rule_sets_.push_back({Variant(rules)});
  return rule_sets_.size() - 1;
}

void ReplayWindow::add(const ShardGame& record) {
  if (record.decisions.empty()) return;
  const std::size_t rule_set = rule_set_of(record.rules);
  rule_sets_[rule_set].end = samples_.end() + record.decisions.size();
  Game game(rule_sets_[rule_set].variant);
  for (const Move move : std::span(record.moves).first(record.opening_plies())) game.play(move);
  std::size_t plies_left = record.decisions.size();
  for (const Decision& decision : record.decisions) {
    const Position& position = game.position();
    *samples_.extend(1) =
        Sample{.black = position.black,
               .guards = position.guards,
               .policy_begin = shares_.end(),
               .plies = static_cast<std::uint16_t>(game.plies()),
               .value = decision.chances,
               .rule_set = static_cast<std::uint32_t>(rule_sets_dropped_ + rule_set),
               .plies_left = static_cast<std::uint16_t>(plies_left--),
               .quiet_plies = static_cast<std::uint16_t>(game.quiet_plies()),
               .policy_size = static_cast<std::uint8_t>(decision.policy.size()),
               .king = static_cast<std::uint8_t>(position.king),
               .king_end = 0,
               .mover = position.mover,
               .repeated = game.repeated()};
    std::ranges::transform(
        decision.policy, shares_.extend(decision.policy.size()), [](const MoveShare& entry) {
          return Share{entry.move,
                       static_cast<std::uint16_t>(std::rint(entry.share * kShareParts))};
        });
    game.play(decision.move);
  }

  // A game that was only cut off has no result, so its last search stands in for one.
  const bool has_result = game.over() || record.outcome.reason == Reason::kFort;
  Chances later =
      has_result ? Chances::certain(record.outcome.result) : record.decisions.back().chances;
  for (std::size_t back = 1; back <= record.decisions.size(); ++back) {
    Sample& sample = *samples_.at(samples_.end() - back);
    later = sample.value = sample.value.blended(later, outcome_weight_);
    sample.king_end = static_cast<std::uint8_t>(game.position().king);
  }
}

std::size_t ReplayWindow::bytes() const {
  return samples_.size() * sizeof(Sample) + shares_.size() * sizeof(Share) +
         rule_sets_.size() * sizeof(RuleSet);
}

void ReplayWindow::shrink_to(std::int64_t positions, std::size_t max_bytes) {
  while (size() > positions || bytes() > max_bytes) {
    shares_.drop(samples_.at(samples_.first())->policy_size);
    samples_.drop(1);
    for (; !rule_sets_.empty() && rule_sets_.front().end <= samples_.first(); ++rule_sets_dropped_)
      rule_sets_.pop_front();
  }
}

TrainingBatch ReplayWindow::draw(std::size_t count, Random& random) const {
  Crew alone(1);
  return draw(count, random, alone);
}

TrainingBatch ReplayWindow::draw(std::size_t count, Random& random, Crew& crew) const {
  std::vector<std::uint64_t> places(count);
  for (std::uint64_t& place : places)
    place = samples_.first() + random_index(random, samples_.size());

  constexpr std::size_t kLeastPositions = 512;
  TrainingBatch batch{.examples = std::vector<Example>(count), .shares = {}};
  share_out(crew, count, kLeastPositions, [&](std::size_t first, std::size_t end) {
    read_samples(std::span(places).subspan(first, end - first), batch.examples.data() + first);
  });
  std::uint32_t shares = 0;
  for (Example& example : batch.examples) {
    example.policy_begin = shares;
    shares += example.policy_size;
  }
  batch.shares.resize(shares);
  share_out(crew, count, kLeastPositions, [&](std::size_t first, std::size_t end) {
    read_policies(std::span(places).subspan(first, end - first), batch.examples.data() + first,
                  batch.shares.data());
  });
  return batch;
}

void ReplayWindow::read_samples(std::span<std::uint64_t> places, Example* examples) const {
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (i + kAhead < places.size()) {
      const std::uint64_t coming = places[i + kAhead];
      __builtin_prefetch(samples_.at(coming));
      __builtin_prefetch(samples_.at(std::min(coming + kForecastPlies, samples_.end())));
    }
    const Sample& sample = *samples_.at(places[i]);
    const int future = std::min(kForecastPlies, sample.plies_left - 1);
    examples[i] = {.variant = &rule_sets_[sample.rule_set - rule_sets_dropped_].variant,
                   .situation = {{sample.board(), sample.mover},
                                 sample.repeated,
                                 sample.quiet_plies,
                                 sample.plies},
                   .value = sample.value,
                   .length = std::log(static_cast<float>(sample.plies_left) / kTypicalPliesLeft),
                   .future = samples_.at(places[i] + future)->board(),
                   .king_end = sample.king_end,
                   .policy_size = sample.policy_size};
    places[i] = sample.policy_begin;
  }
}

void ReplayWindow::read_policies(std::span<const std::uint64_t> places, const Example* examples,
                                 MoveShare* shares) const {
  constexpr std::size_t kSharesInALine = 64 / sizeof(Share);
  const auto policy = [&](std::size_t i) {
    return std::span(shares_.at(places[i]), examples[i].policy_size);
  };
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (i + kAhead < places.size()) {
      const std::span coming = policy(i + kAhead);
      for (std::size_t j = 0; j < coming.size(); j += kSharesInALine)
        __builtin_prefetch(&coming[j]);
      __builtin_prefetch(coming.data() + coming.size());
    }
    std::ranges::transform(policy(i), shares + examples[i].policy_begin, [](const Share& share) {
      return MoveShare{share.move, static_cast<float>(share.parts) / kShareParts};
    });
  }
}

}  // namespace tablut
