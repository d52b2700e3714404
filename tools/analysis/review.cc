#include "tools/analysis/review.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <ranges>
#include <utility>

namespace tablut {
namespace {

/// A line may follow the game itself, all the way to its end.
constexpr std::size_t kLongestLine = 40;
/// A longer proof shows one of the many moves that win, and says nothing of the others. Beside its
/// certainty, the network's chances would make each of them look like a mistake.
constexpr int kLongestToBeSeen = 30;

auto worth(const Verdict& verdict, Side mover) {
  return std::pair(preference(verdict.proof, mover), verdict.chances.score(mover));
}

/// In an even game, this is a loss of about 0.025.
constexpr float kLeastLogOdds = 0.1F;

/// `next` is the position after the move, and `others` the search that left the move out.
MoveReview judge(const Game& game, int ply, const Choice& next, const Analysis& others) {
  const Move move = game.move_at(ply);
  const Side mover = game.position_at(ply).mover;
  Choice played{next.one_ply_earlier(), {move}};
  played.line.insert(played.line.end(), next.line.begin(), next.line.end());
  played.line.resize(std::min(played.line.size(), kLongestLine));

  const auto proven = std::ranges::find(others.moves, move, &MoveAnalysis::move);
  if (proven != others.moves.end() && !played.proof) played = {*proven, proven->line};

  MoveReview review{.ply = ply + 1, .mover = mover, .played = played, .best = played};
  const auto rival = std::ranges::find_if(
      others.moves, [&](const MoveAnalysis& other) { return other.move != move; });
  if (rival != others.moves.end() && worth(*rival, mover) > worth(played, mover)) {
    review.best = {*rival, rival->line};
  }
  return review;
}

/// Lives as long as one of its tasks does.
class Reviewer : public std::enable_shared_from_this<Reviewer> {
 public:
  Reviewer(Analyzer& analyzer, const Game& game, const Effort& effort, ReviewWatcher watcher,
           std::function<void(const Review&)> done)
      : analyzer_(analyzer),
        game_(game),
        effort_(effort),
        watcher_(std::move(watcher)),
        done_(std::move(done)),
        first_(std::min(watcher_.inherited, game.plies())),
        cursor_(game),
        to_judge_(game.plies()) {}

  /// A few at a time, since each task holds a copy of the game.
  void add_tasks() {
    for (; open_ < analyzer_.tasks_at_once() && !all_added_; ++open_) {
      const int ply = cursor_.plies();
      analyzer_.add(
          {.game = cursor_,
           .effort = effort_,
           .watcher = {.keep_going = watcher_.keep_going},
           .done = [self = shared_from_this(), ply](const auto& found) { self->take(ply, found); },
           .left_out = ply < game_.plies() ? std::optional(game_.move_at(ply)) : std::nullopt,
           .longest_book_proof = kLongestToBeSeen});
      all_added_ = ply == first_;
      if (!all_added_) cursor_.undo();
    }
  }

 private:
  void take(int ply, const std::optional<Analysis>& analysis) {
    --open_;
    if (analysis && analysis->stopped != Stop::kCancelled) {
      searched_.emplace(ply, analysis->unsharpened());
    } else {
      all_added_ = true;
    }
    while (const auto next = searched_.extract(to_judge_)) pass(to_judge_--, next.mapped());
    if (watcher_.keep_going && !watcher_.keep_going()) all_added_ = true;
    add_tasks();
    if (open_ == 0) done_(review_);
  }

  /// Moves `value_` back to the position at `ply`.
  void pass(int ply, const Analysis& analysis) {
    review_.complete = ply == first_;
    if (ply == game_.plies()) {
      value_ = analysis.moves.empty() ? Choice{analysis, {}}
                                      : Choice{analysis.moves[0], analysis.moves[0].line};
    } else {
      review_.moves.push_front(judge(game_, ply, value_, analysis));
      value_ = review_.moves.front().best;
      if (watcher_.report) watcher_.report(review_);
    }
    // That one line has an exact length does not prove that no other is quicker.
    value_.exact = analysis.exact && value_.proof == analysis.proof;
    // That the best move is sure to draw does not prove that no other wins.
    if (value_.proof && value_.proof->result == Result::kDraw) value_.proof = analysis.proof;
  }

  Analyzer& analyzer_;
  Game game_;
  Effort effort_;
  ReviewWatcher watcher_;
  std::function<void(const Review&)> done_;

  int first_;    ///< The ply of the first position that is searched.
  Game cursor_;  ///< The next position to search.
  bool all_added_ = false;
  std::size_t open_ = 0;
  std::map<int, Analysis> searched_;  ///< By ply, until those after them are judged.
  int to_judge_;
  Choice value_;  ///< Of the position after that one.
  Review review_;
};

}  // namespace

float MoveReview::loss() const {
  return std::clamp(best.chances.score(mover) - played.chances.score(mover), 0.0F, 1.0F);
}

float MoveReview::accuracy() const {
  constexpr float kHalvingLoss = 0.15F;
  return std::exp2(-loss() / kHalvingLoss);
}

float MoveReview::lost_log_odds() const {
  const auto log_odds = [&](const Choice& choice) {
    constexpr float kSurest = 0.999F;
    const float score = std::clamp(choice.chances.score(mover), 1 - kSurest, kSurest);
    return std::log(score / (1 - score));
  };
  return log_odds(best) - log_odds(played);
}

bool MoveReview::changes_proof() const {
  const auto sign = [&](const Choice& choice) {
    return std::clamp(preference(choice.proof, mover), -1, 1);
  };
  if (!played.proof && best.proof && best.proof->plies > kLongestToBeSeen) return false;
  return sign(played) < sign(best);
}

std::optional<Fault> MoveReview::fault() const {
  const float least = changes_proof() ? kFaultLosses[static_cast<std::size_t>(Fault::kMistake)] : 0;
  const auto reached =
      std::ranges::upper_bound(kFaultLosses, std::max(least, loss())) - kFaultLosses.begin();
  return reached > 0 ? std::optional(static_cast<Fault>(reached - 1)) : std::nullopt;
}

SideSummary Review::summary(Side side) const {
  SideSummary summary;
  std::vector<const MoveReview*> poor;
  for (const MoveReview& move : moves) {
    if (move.mover != side) continue;
    const auto count = static_cast<float>(++summary.moves);
    summary.average_loss += (move.loss() - summary.average_loss) / count;
    summary.accuracy += (move.accuracy() - summary.accuracy) / count;
    if (const auto fault = move.fault()) ++summary.faults[static_cast<std::size_t>(*fault)];
    if (move.fault() || move.lost_log_odds() > kLeastLogOdds) poor.push_back(&move);
  }
  std::ranges::stable_sort(poor, std::greater(), &MoveReview::lost_log_odds);
  for (const MoveReview* move : poor | std::views::take(3)) summary.worst.push_back(move->ply);
  return summary;
}

const MoveReview* Review::turning_point() const {
  constexpr float kWellBehind = 0.25F;
  constexpr float kEven = 0.45F;
  const MoveReview* worst = nullptr;
  for (const MoveReview& move : moves | std::views::reverse) {
    if (moves.back().played.chances.score(move.mover) > kWellBehind) continue;
    if (move.fault() && (worst == nullptr || move.loss() > worst->loss())) worst = &move;
    if (move.best.chances.score(move.mover) >= kEven) return worst;
  }
  return complete ? worst : nullptr;
}

void start_review(Analyzer& analyzer, const Game& game, const Effort& effort, ReviewWatcher watcher,
                  std::function<void(const Review&)> done) {
  std::make_shared<Reviewer>(analyzer, game, effort, std::move(watcher), std::move(done))
      ->add_tasks();
}

Review review_game(Analyzer& analyzer, const Game& game, const Effort& effort,
                   const ReviewWatcher& watcher) {
  Review result;
  start_review(analyzer, game, effort, watcher, [&](const Review& review) { result = review; });
  analyzer.finish();
  return result;
}

}  // namespace tablut
