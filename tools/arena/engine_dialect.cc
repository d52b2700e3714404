#include "tools/arena/engine_dialect.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "core/base/error.h"
#include "core/base/subprocess.h"
#include "core/base/text.h"
#include "core/notation.h"
#include "tools/records/rules_text.h"

namespace tablut {
namespace {

class Uci final : public EngineDialect {
 public:
  Uci(const PlayerSpec& spec, const GameClock* clock)
      : clock_(clock), options_(spec.engine_options) {
    if (spec.visits > 0) go_ += fmt::format(" nodes {}", spec.visits);
    if (const int movetime = engine_movetime_ms(spec)) go_ += fmt::format(" movetime {}", movetime);
  }

  bool new_game() override {
    in_game_ = false;
    return true;
  }

  Question next_question(const Game& game) override {
    if (!std::exchange(greeted_, true)) return {"uci", "uciok"};
    const Rules& rules = game.variant().rules();
    if (!std::exchange(in_game_, true)) {
      std::string lines = option_lines();
      if (offered_.contains("rules"))
        lines += fmt::format("setoption name Rules value {}\n", describe(rules));
      return {lines + "ucinewgame\nisready", "readyok"};
    }
    const Position& start = game.position_at(0);
    const bool usual = start == game.variant().start() && rules.start == usual_layout();
    return {fmt::format("position {}{}{}\n{}", usual ? "startpos" : "fen " + to_string(start),
                        game.plies() > 0 ? " moves " : "", to_string(game.moves()), go()),
            "bestmove", true};
  }

  std::optional<std::string> reply_to(std::string_view line, const Game& /*game*/) override {
    constexpr std::string_view kOffer = "option name ";
    if (line.starts_with(kOffer))
      offered_.insert(lower_case(line.substr(kOffer.size(), line.find(" type ") - kOffer.size())));
    return std::nullopt;
  }

  [[nodiscard]] std::string farewell() const override { return "quit"; }

 private:
  /// The user's options, which are sent once. An engine would pass over one that it does not have.
  std::string option_lines() {
    std::string lines;
    for (const auto& [name, value] : std::exchange(options_, {})) {
      if (!offered_.contains(lower_case(name)))
        throw InputError("the engine has no option {}", excerpt(name));
      lines += fmt::format("setoption name {} value {}\n", name, value);
    }
    return lines;
  }

  /// Its opponent may have no clock, so it is told its own time for both sides.
  [[nodiscard]] std::string go() const {
    if (clock_ == nullptr) return go_;
    return fmt::format("{0} wtime {1} btime {1} winc {2} binc {2}", go_, clock_->left().count(),
                       clock_->increment().count());
  }

  const GameClock* clock_;
  std::vector<std::pair<std::string, std::string>> options_;
  std::string go_ = "go";
  bool greeted_ = false;
  std::set<std::string> offered_;  ///< In lower case.
  bool in_game_ = false;
};

class OpenTafl final : public EngineDialect {
 public:
  /// A move time is told as each side's last period of overtime.
  explicit OpenTafl(int movetime_ms)
      : clock_(fmt::format("clock {0}* {0}* {1} 1 1", movetime_ms, (movetime_ms + 999) / 1000)) {}

  /// OpenTafl runs an engine for one game, so engines need not expect a second.
  bool new_game() override { return false; }

  Question next_question(const Game& game) override {
    if (!std::exchange(greeted_, true)) return {"", "hello"};
    const int before = std::max(0, game.plies() - 1);
    std::string lines;
    // The protocol has no way to tell an opening, so the game begins where the opening ends. It
    // begins anew at each move if the engine would otherwise draw it by repetition too soon.
    if (rules_.empty() || outlasts_opentafl(game.variant().rules())) {
      Rules rules = game.variant().rules();
      rules.start = game.position_at(before);
      rules.first = game.position_at(before).mover;
      lines = rules_ = "rules " + to_opentafl(rules);
    } else {
      lines = "move " + board_text(game.position_at(before));
    }
    if (game.plies() > 0) {
      lines += fmt::format("\nopponent-move {} {}", to_string(game.move_at(before)),
                           board_text(game.position()));
    }
    return {fmt::format("{}\n{}\nplay {}", lines, clock_, side_of(game)), "move", true};
  }

  std::optional<std::string> reply_to(std::string_view line, const Game& game) override {
    if (line.starts_with("error -1")) throw Subprocess::Failure("gave up: " + excerpt(line));
    if (rules_.empty()) return std::nullopt;
    if (line == "rules") return rules_;
    if (line == "position") return "position " + board_text(game.position());
    if (line == "side") return fmt::format("side {}", side_of(game));
    return line == "clock" ? std::optional(clock_) : std::nullopt;
  }

  [[nodiscard]] std::string farewell() const override { return "finish 0\ngoodbye"; }

 private:
  static std::string board_text(const Board& board) { return to_string(board); }
  static std::string_view side_of(const Game& game) {
    return game.mover() == Side::kWhite ? "defenders" : "attackers";
  }

  std::string clock_;
  std::string rules_;
  bool greeted_ = false;
};

}  // namespace

int engine_movetime_ms(const PlayerSpec& spec) {
  if (spec.visits > 0 || spec.movetime_ms > 0 || spec.clock) return spec.movetime_ms;
  // OpenTafl's own AI keeps a second back, and crashes if that leaves it nothing.
  return spec.protocol == PlayerSpec::Protocol::kUci ? 100 : 2000;
}

std::unique_ptr<EngineDialect> make_dialect(const PlayerSpec& spec, const GameClock* clock) {
  if (spec.protocol == PlayerSpec::Protocol::kUci) return std::make_unique<Uci>(spec, clock);
  return std::make_unique<OpenTafl>(engine_movetime_ms(spec));
}

}  // namespace tablut
