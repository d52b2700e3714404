#include "tools/arena/engine_player.h"

#include <fmt/ranges.h>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/movement.h"
#include "core/notation.h"

namespace tablut {
namespace {

Move legal_move(std::string_view word, const Game& game) {
  const std::optional<Move> move = parse_move(word);
  if (!move) throw Subprocess::Failure(fmt::format("sent {} as its move", excerpt(word)));
  if (!is_legal(game.variant(), game.position(), *move)) {
    throw Subprocess::Failure(fmt::format("played {}, which is illegal: {}", to_string(*move),
                                          why_illegal(game.variant(), game.position(), *move)));
  }
  return *move;
}

}  // namespace

void EnginePlayer::dismiss() {
  if (process_) process_->write_line(dialect_->farewell());
  process_.reset();
}

void EnginePlayer::new_game(std::uint64_t /*seed*/) {
  if (process_ && !dialect_->new_game()) dismiss();
  question_.reset();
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

std::optional<Move> EnginePlayer::converse(const Game& game) {
  if (!process_) {
    dialect_ = make_dialect(spec_);
    process_ = std::make_unique<Subprocess>(spec_.command);
  }
  if (!question_) {
    question_ = dialect_->next_question(game);
    if (!question_->lines.empty()) process_->write_line(question_->lines);
    since_asked_ = {};
  }
  const std::string line = process_->read_line(std::chrono::milliseconds(20)).value_or("");
  const std::vector<std::string_view> words = split(line);
  if (words.empty() || words[0] != question_->awaited) {
    if (const auto reply = dialect_->reply_to(trimmed(line), game)) process_->write_line(*reply);
    const double patience = spec_.timeout_seconds + engine_movetime_ms(spec_) / 1e3;
    if (since_asked_.seconds() < patience) return std::nullopt;
    throw Subprocess::Failure(
        fmt::format("did not say '{}' within {:g} s", question_->awaited, patience));
  }
  has_greeted_ = true;
  if (!std::exchange(question_, {})->asks_for_move) return std::nullopt;
  return legal_move(words.size() > 1 ? words[1] : "", game);
}

}  // namespace tablut
