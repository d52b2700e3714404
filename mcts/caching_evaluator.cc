#include "mcts/caching_evaluator.h"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>
#include <string_view>
#include <utility>

#include "core/position_key.h"

namespace tablut {
namespace {

std::uint64_t key_of(const Query& query, std::uint64_t era) {
  const std::string_view move_bytes(reinterpret_cast<const char*>(query.moves.begin()),
                                    query.moves.size() * sizeof(Move));
  const std::uint64_t history =
      (std::uint64_t{1} << 16) * query.plies + 2UL * query.quiet_plies + (query.repeated ? 1 : 0);
  const std::uint64_t position = mix(hash_of(query.position), era << 32 | history);
  return mix(position, std::hash<std::string_view>()(move_bytes));
}

/// The chances, and the plies left or a negative number.
constexpr std::size_t kValues = 4;
/// The ring has this much room past its end, so that no answer needs to wrap round.
constexpr std::size_t kLongestAnswer = kValues + kMaxMoves;
constexpr std::size_t kUsualAnswer = 32;

}  // namespace

CachingEvaluator::CachingEvaluator(Evaluator& inner, std::size_t slots)
    : inner_(inner),
      entries_(std::bit_ceil(slots)),
      lap_(std::max<std::size_t>(kUsualAnswer * entries_.size(), 1024)),
      ring_(raw_array<float>(lap_ + kLongestAnswer)) {}

bool CachingEvaluator::recall(std::uint64_t key, Query& query) const {
  const Entry& entry = entries_[slot_of(key)];
  if (entry.key != key || written_ - entry.place > lap_) return false;
  const float* answer = &ring_[entry.place & (lap_ - 1)];
  query.chances = {.white = answer[0], .draw = answer[1], .black = answer[2]};
  query.plies_left = answer[3] < 0 ? std::nullopt : std::optional(answer[3]);
  std::copy_n(answer + kValues, query.moves.size(), query.logits.begin());
  return true;
}

void CachingEvaluator::remember(std::uint64_t key, const Query& query) {
  entries_[slot_of(key)] = {.key = key, .place = written_};
  const std::size_t place = written_ & (lap_ - 1);
  float* answer = &ring_[place];
  std::ranges::copy(std::array{query.chances.white, query.chances.draw, query.chances.black,
                               query.plies_left.value_or(-1)},
                    answer);
  std::copy_n(query.logits.begin(), query.moves.size(), answer + kValues);
  written_ += kValues + query.moves.size();
}

void CachingEvaluator::recall(Batch batch, Misses& misses) {
  misses.keys.resize(batch.size());
  for (std::size_t i = 0; i < batch.size(); ++i) {
    misses.keys[i] = key_of(*batch[i], era_);
    __builtin_prefetch(&entries_[slot_of(misses.keys[i])]);
  }
  misses.queries.clear();
  misses.queries.reserve(batch.size());
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (recall(misses.keys[i], *batch[i])) continue;
    misses.keys[misses.queries.size()] = misses.keys[i];
    misses.queries.push_back(batch[i]);
  }
  misses_ += std::ssize(misses.queries);
}

void CachingEvaluator::remember(const Misses& misses) {
  for (std::size_t i = 0; i < misses.queries.size(); ++i)
    remember(misses.keys[i], *misses.queries[i]);
}

void CachingEvaluator::evaluate(Batch batch) {
  recall(batch, scratch_);
  inner_.evaluate(scratch_.queries);
  remember(scratch_);
}

std::future<void> CachingEvaluator::submit(Batch batch) {
  Misses misses;
  recall(batch, misses);
  std::future<void> answers = inner_.submit(misses.queries);
  // Moving the vector leaves its elements, which the inner evaluator points at, where they are.
  return std::async(std::launch::deferred,
                    [this, misses = std::move(misses), answers = std::move(answers)]() mutable {
                      answers.get();
                      remember(misses);
                    });
}

}  // namespace tablut
