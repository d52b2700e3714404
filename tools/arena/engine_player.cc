#include "tools/arena/engine_player.h"

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/movement.h"
#include "core/notation.h"
#include "core/text.h"

namespace tablut {
namespace {

std::string position_command(const Game& game) {
  const Position& start = game.position_at(0);
  const bool usual =
      start == game.variant().start() && game.variant().rules().start == usual_layout();
  return fmt::format("position {}{}{}", usual ? "startpos" : "fen " + to_string(start),
                     game.plies() > 0 ? " moves " : "", to_string(game.moves()));
}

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

EnginePlayer::~EnginePlayer() {
  if (process_) process_->write_line("quit");
}

void EnginePlayer::new_game(std::uint64_t /*seed*/) {
  stage_ = process_ ? Stage::kNewGame : Stage::kGreeting;
  asked_.reset();
}

std::optional<Decision> EnginePlayer::think(const Game& game, QueryQueue& /*queue*/) {
  try {
    const std::optional<Move> move = converse(game);
    return move ? std::optional(Decision::only(*move)) : std::nullopt;
  } catch (const Subprocess::Failure& failure) {
    process_.reset();
    const std::string fault =
        fmt::format("the engine {} {}", excerpt(fmt::to_string(fmt::join(options_.command, " "))),
                    failure.what());
    if (!has_greeted_) throw InputError("{}", fault);
    throw Forfeit(fault);
  }
}

void EnginePlayer::ask(const Game& game) {
  switch (stage_) {
    case Stage::kGreeting:
      process_ = std::make_unique<Subprocess>(options_.command);
      process_->write_line("uci");
      break;
    case Stage::kNewGame: process_->write_line("ucinewgame\nisready"); break;
    case Stage::kMove: process_->write_line(position_command(game) + "\n" + options_.go); break;
  }
  asked_.emplace();
}

std::optional<Move> EnginePlayer::converse(const Game& game) {
  if (!asked_) ask(game);
  constexpr std::array<std::string_view, 3> kAnswers{"uciok", "readyok", "bestmove"};
  const std::string_view awaited = kAnswers[static_cast<std::size_t>(stage_)];
  const std::string line = process_->read_line(std::chrono::milliseconds(20)).value_or("");
  const std::vector<std::string_view> words = split(line);
  if (words.empty() || words[0] != awaited) {
    if (asked_->seconds() < options_.patience_seconds) return std::nullopt;
    throw Subprocess::Failure(
        fmt::format("did not say '{}' within {:g} s", awaited, options_.patience_seconds));
  }
  asked_.reset();
  has_greeted_ = true;
  if (stage_ == Stage::kMove) return legal_move(words.size() > 1 ? words[1] : "", game);
  stage_ = stage_ == Stage::kGreeting ? Stage::kNewGame : Stage::kMove;
  return std::nullopt;
}

}  // namespace tablut
