#include "tools/arena/engine_player.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/notation.h"

namespace tablut {
namespace {

constexpr double kMarginSeconds = 0.25;
constexpr double kSilenceSeconds = 30;

Move legal_move(std::string_view word, const Game& game) {
  const std::optional<Move> move = parse_move(word);
  if (!move) throw Subprocess::Failure(fmt::format("sent {} as its move", excerpt(word)));
  if (!game.allows(*move)) {
    throw Subprocess::Failure(
        fmt::format("played {}, which is illegal: {}", to_string(*move), game.why_not(*move)));
  }
  return *move;
}

}  // namespace

void EnginePlayer::dismiss() {
  if (process_) process_->write_line(dialect_->farewell());
  process_.reset();
}

void EnginePlayer::new_game(std::uint64_t /*seed*/) {
  // One that still owes an answer would give it in the new game.
  if (process_ && (question_ || !dialect_->new_game())) dismiss();
  question_.reset();
  if (clock_) clock_->new_game();
}

std::optional<Decision> EnginePlayer::think(const Game& game, QueryQueue& /*queue*/) {
  try {
    const std::optional<Move> move = converse(game);
    return move ? std::optional(Decision::only(*move)) : std::nullopt;
  } catch (const Subprocess::Failure& failure) {
    process_.reset();
    const std::string fault = fmt::format(
        "the engine {} {}", excerpt(fmt::to_string(fmt::join(spec_.command, " "))), failure.what());
    if (!has_greeted_) throw InputError("{}", fault);
    throw Forfeit(fault);
  }
}

void EnginePlayer::require_in_time() const {
  const bool moves = question_->asks_for_move;
  if (moves && clock_) {
    clock_->check();
    return;
  }
  // A move time may be overrun only by what a busy machine explains.
  const double movetime = moves ? engine_movetime_ms(spec_) / 1e3 : 0;
  const double usual =
      movetime > 0 ? std::min(movetime + kMarginSeconds, kSilenceSeconds) : kSilenceSeconds;
  const double patience = movetime + (spec_.timeout_seconds > 0 ? spec_.timeout_seconds : usual);
  if (since_asked_.seconds() >= patience) {
    throw Subprocess::Failure(
        fmt::format("did not say '{}' within {:g} s", question_->awaited, patience));
  }
}

std::optional<Move> EnginePlayer::converse(const Game& game) {
  if (!process_) {
    dialect_ = make_dialect(spec_, clock_ ? &*clock_ : nullptr);
    process_ = std::make_unique<Subprocess>(spec_.command);
  }
  if (!question_) {
    question_ = dialect_->next_question(game);
    if (!question_->lines.empty()) process_->write_line(question_->lines);
    since_asked_ = {};
    if (clock_ && question_->asks_for_move) clock_->start();
  }
  const std::string line = process_->read_line(std::chrono::milliseconds(20)).value_or("");
  const std::vector<std::string_view> words = split(line);
  if (words.empty() || words[0] != question_->awaited) {
    if (const auto reply = dialect_->reply_to(trimmed(line), game)) process_->write_line(*reply);
    require_in_time();
    return std::nullopt;
  }
  has_greeted_ = true;
  if (!std::exchange(question_, {})->asks_for_move) return std::nullopt;
  if (clock_) clock_->stop();
  return legal_move(words.size() > 1 ? words[1] : "", game);
}

}  // namespace tablut
