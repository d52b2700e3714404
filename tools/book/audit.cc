#include "tools/book/audit.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <stdexcept>
#include <vector>

#include "core/base/crew.h"
#include "core/notation.h"
#include "tools/book/book_moves.h"

namespace tablut {
namespace {

/// Of the book's own moves. A solver's proofs are a tenth as long.
constexpr int kDeepestPlies = 1000;

class AuditFault : public std::runtime_error {
 public:
  AuditFault(const Game& game, std::string_view how)
      : std::runtime_error(fmt::format("after '{}', {}", to_string(game.moves()), how)) {}
};

/// The top of a proof. Each position comes after all that it leads to, so it has no circle.
class ProofTop {
 public:
  struct Turn {
    std::vector<std::size_t> next;
    /// Where the book ends.
    std::optional<Game> leaf = std::nullopt;
    int plies = 0;
  };

  ProofTop(const Book& book, const Game& game, Side winner)
      : book_(book),
        winner_(winner),
        last_ply_(game.plies() + kDeepestPlies),
        tells_images_apart_(!proofs_hold(game)) {}

  /// Returns the number of the game's turn.
  std::size_t follow(Game& game) {
    if (game.over()) {
      if (!is_won_by(winner_, game)) throw AuditFault(game, "the game ends with no win");
      return kWon;
    }
    if (game.mover() == winner_ && has_winning_move(game)) return kWonAtOnce;
    const auto [known, is_new] = numbers_.try_emplace(key_of(game));
    if (!is_new) {
      if (!known->second) throw AuditFault(game, "the proof runs in a circle");
      return *known->second;
    }
    if (game.plies() > last_ply_)
      throw AuditFault(game, fmt::format("the proof is over {} plies deep", kDeepestPlies));
    Turn turn;
    for (const Move move : moves_to_follow(game))
      turn.next.push_back(with_move(game, move, [&] { return follow(game); }));
    if (turn.next.empty()) turn.leaf = game;
    turns_.push_back(std::move(turn));
    return known->second.emplace(turns_.size() - 1);
  }

  [[nodiscard]] std::vector<Turn>& turns() { return turns_; }
  [[nodiscard]] std::size_t positions() const { return numbers_.size(); }

 private:
  static constexpr std::size_t kWon = 0;
  static constexpr std::size_t kWonAtOnce = 1;

  [[nodiscard]] std::string key_of(const Game& game) const {
    return book_key(game) + (tells_images_apart_ ? to_string(game.position()) : "");
  }

  bool has_winning_move(Game& game) const {
    return std::ranges::any_of(game.legal_moves(), [&](Move move) {
      return with_move(game, move, [&] { return is_won_by(winner_, game); });
    });
  }

  /// None if the book does not say how the game goes on.
  MoveList moves_to_follow(Game& game) const {
    const Entry entry = book_.find(game).value_or(Entry());
    const BookMove best = book_moves(book_, game, entry).front();
    MoveList moves;
    if (!best.proof || preference(best.proof, winner_) <= 0) return moves;
    if (game.mover() != winner_) return game.forbidden_moves().empty() ? game.legal_moves() : moves;
    // A longer proof after the move was found later, and may lead back to this position's own.
    if (best.next && best.next->proof && best.next->proof->plies >= best.proof->plies) return moves;
    moves.push_back(best.move);
    return moves;
  }

  const Book& book_;
  Side winner_;
  int last_ply_;
  /// The moves before the proof may spoil a line, and not its mirror image.
  bool tells_images_apart_;
  std::map<std::string, std::optional<std::size_t>> numbers_;
  std::vector<Turn> turns_{{}, {.next = {kWon}}};
};

void rebuild(const std::vector<ProofTop::Turn*>& leaves, Side winner, BookTools tools,
             const std::function<void(std::size_t, std::size_t)>& report) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> failed = false;
  tools.keep_going = [&failed, wanted = tools.keep_going] { return !failed && wanted(); };
  Crew(tools.threads).run([&](int member) {
    BookWorker worker(tools);
    for (std::size_t i = next++; i < leaves.size(); i = next++) {
      if (member == 0) report(i, leaves.size());
      const std::optional<int> plies = worker.prove_again(*leaves[i]->leaf, winner);
      leaves[i]->plies = plies.value_or(0);
      if (plies) continue;
      const bool was_stopped = !tools.keep_going();
      if (failed.exchange(true)) return;
      throw AuditFault(*leaves[i]->leaf, was_stopped
                                             ? "it was stopped"
                                             : "the solver finds no proof within its memory");
    }
  });
}

}  // namespace

Audit audit_proof(const Book& book, const Game& game, const BookTools& tools,
                  const std::function<void(std::size_t done, std::size_t all)>& report) {
  Audit audit;
  const std::optional<Proof> claim = book.find(game).value_or(Entry()).proof;
  if (!claim) {
    audit.fault = "the book has no proof of this position";
    return audit;
  }
  const Side winner = claim->winner();
  try {
    ProofTop top(book, game, winner);
    Game line = game;
    const std::size_t first = top.follow(line);
    std::vector<ProofTop::Turn*> leaves;
    for (ProofTop::Turn& turn : top.turns()) {
      if (turn.leaf) leaves.push_back(&turn);
    }
    audit.positions = top.positions();
    audit.rebuilt = leaves.size();
    rebuild(leaves, winner, tools, report);
    for (ProofTop::Turn& turn : top.turns()) {
      for (const std::size_t next : turn.next)
        turn.plies = std::max(turn.plies, top.turns()[next].plies + 1);
    }
    audit.proof = {claim->result, static_cast<std::uint16_t>(top.turns()[first].plies)};
  } catch (const AuditFault& fault) {
    audit.fault = fault.what();
  }
  return audit;
}

}  // namespace tablut
