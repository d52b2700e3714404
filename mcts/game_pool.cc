#include "mcts/game_pool.h"

#include <array>
#include <utility>

#include "core/fort.h"

namespace tablut {
namespace {

/// Time for a fort's owner to come out, if there is more to be had.
constexpr int kFortPlies = 20;

class Table {
 public:
  Table(Organiser& organiser, int number, const PoolOptions& options)
      : organiser_(organiser), number_(number), options_(options) {}

  [[nodiscard]] bool closed() const { return closed_; }

  /// Plays until a player waits or a game ends.
  void advance(QueryQueue& queue) {
    if (!fixture_ && !closed_) {
      fixture_ = organiser_.next_game(number_);
      closed_ = !fixture_;
    }
    if (!fixture_) return;
    Game& game = fixture_->game;
    while (!game.over() && std::ssize(decisions_) < options_.max_plies &&
           fort_plies_ < kFortPlies) {
      Player& player = game.mover() == Side::kWhite ? *fixture_->white : *fixture_->black;
      try {
        std::optional<Decision> decision = player.think(game, queue);
        if (!decision) return;
        game.play(decision->move);
        decisions_.push_back(std::move(*decision));
        const bool in_fort =
            options_.ends_forts && !game.over() && outcome_by_fort(game.variant(), game.position());
        fort_plies_ = in_fort ? fort_plies_ + 1 : 0;
      } catch (const Forfeit& forfeit) {
        finish(game, {win_for(opponent(game.mover())), Reason::kForfeit}, forfeit.what());
        return;
      }
    }
    const std::optional<Outcome> outcome =
        fort_plies_ > 0 ? outcome_by_fort(game.variant(), game.position()) : game.outcome();
    finish(game, outcome.value_or(Outcome{Result::kDraw, Reason::kPlyLimit}), "");
  }

 private:
  void finish(Game& game, Outcome outcome, std::string remark) {
    organiser_.game_over(number_, {.game = std::move(game),
                                   .outcome = outcome,
                                   .decisions = std::exchange(decisions_, {}),
                                   .remark = std::move(remark)});
    fixture_.reset();
    fort_plies_ = 0;
  }

  Organiser& organiser_;
  int number_;
  PoolOptions options_;
  std::optional<Fixture> fixture_;
  std::vector<Decision> decisions_;
  int fort_plies_ = 0;
  bool closed_ = false;
};

struct Half {
  std::vector<Table> tables;
  QueryQueue queue;
};

}  // namespace

void play_games(Organiser& organiser, const PoolOptions& options) {
  std::array<Half, 2> halves;
  for (int number = 0; number < options.tables; ++number) {
    halves[number % 2].tables.emplace_back(organiser, number, options);
  }
  bool open = true;
  do {
    open = false;
    for (Half& half : halves) {
      half.queue.wait();
      for (Table& table : half.tables) {
        table.advance(half.queue);
        open |= !table.closed();
      }
      half.queue.submit();
    }
  } while (open && organiser.keep_playing());
  for (Half& half : halves) half.queue.wait();
}

}  // namespace tablut
