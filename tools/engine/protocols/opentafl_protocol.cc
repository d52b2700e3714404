#include "tools/engine/protocols/opentafl_protocol.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/text.h"
#include "core/notation.h"
#include "tools/analysis/time_for_move.h"
#include "tools/analysis/wording.h"
#include "tools/records/otg.h"
#include "tools/records/rules_text.h"

namespace tablut {
namespace {

using std::chrono::milliseconds;

constexpr milliseconds kOverhead(200);

int number_in(std::string_view word, std::string_view name, int least, int most) {
  return naming_source(name, [&] { return parse_number(word, least, most); });
}

Side side_named(std::string_view word) {
  Side side{};
  Settings settings;
  settings.choice("side", side, {"defenders", "attackers"}, "");
  settings.set("side", word);
  return side;
}

}  // namespace

OpenTaflProtocol::OpenTaflProtocol(Engine& engine, const Effort& usual, SendLine send)
    : Protocol(engine, std::move(send)), usual_(usual) {
  send_("hello");
}

void OpenTaflProtocol::receive(std::string_view line) {
  const std::vector<std::string_view> words = split(line);
  if (words.empty()) return;
  const std::string command = lower_case(words.front());
  const auto word = [&](std::size_t index) {
    if (index >= words.size()) throw InputError("{} lacks a value", command);
    return words[index];
  };
  if (command == "rules") {
    take_rules({word(1).begin(), line.end()});
  } else if (command == "goodbye") {
    dismissed_ = true;
  } else if (command == "finish") {
    abandon_search();
    move_times_.reset();
  } else if (!rules_fault_.empty()) {
    if (command == "play" || command == "analyze") send_("error -1 " + rules_fault_);
  } else if (command == "position" || command == "move") {
    take_board(parse_board(word(1)));
  } else if (command == "side") {
    take_mover(side_named(word(1)));
  } else if (command == "opponent-move") {
    take_opponent_moves(word(1), parse_board(word(2)));
  } else if (command == "clock") {
    take_clock(std::span(words).subspan(1));
  } else if (command == "play") {
    play(side_named(word(1)));
  } else if (command == "analyze") {
    analyze(number_in(word(1), "lines", 1, 1000), number_in(word(2), "seconds", 0, 86'400));
  } else if (command == "error") {
    take_rejection();
  } else if (command != "hello" && command != "dump") {
    throw InputError("unknown command {}", excerpt(words.front()));
  }
}

void OpenTaflProtocol::refuse(std::string_view reason) { send_(fmt::format("error 0 {}", reason)); }

void OpenTaflProtocol::abandon_search() {
  playing_ = false;
  engine_.stop();
}

void OpenTaflProtocol::take_rules(std::string_view text) {
  abandon_search();
  sent_.reset();
  rejected_.clear();
  try {
    const Rules stated = from_opentafl(text);
    // The engine's own rules may be finer than OpenTafl's notation can say.
    Rules rules = engine_.setup().rules;
    rules.start = stated.start;
    rules.first = stated.first;
    if (from_opentafl(to_opentafl(rules)) != stated) rules = stated;
    EngineSetup setup = engine_.setup();
    setup.rules = without_position(rules);
    if (setup != engine_.setup()) engine_.set_up(setup);
    engine_.set_game(Game(engine_.variant(), {stated.start, stated.first}));
    rules_fault_.clear();
  } catch (const InputError& error) {
    rules_fault_ = error.what();
    send_("error -1 " + rules_fault_);
  }
}

void OpenTaflProtocol::take_board(const Board& board) {
  abandon_search();
  sent_.reset();
  const Position& position = engine_.game().position();
  if (board == static_cast<const Board&>(position)) return;
  engine_.set_game(Game(engine_.variant(), {board, position.mover}));
}

void OpenTaflProtocol::take_mover(Side side) {
  abandon_search();
  // A host that goes on after the end has judged otherwise, as of a repetition.
  const Game& game = engine_.game();
  if (side == game.mover() && !game.over()) return;
  sent_.reset();
  engine_.set_game(Game(engine_.variant(), {game.position(), side}));
}

void OpenTaflProtocol::take_opponent_moves(std::string_view moves, const Board& board) {
  engine_.settle();
  Game game = engine_.game();
  // After a rejection, the same moves come again.
  if (board == static_cast<const Board&>(game.position())) return;
  rejected_.clear();
  for (const std::string_view word : split(moves, "|")) {
    const Move move = move_from(word);
    if (!game.over() && game.allows(move)) game.play(move);
  }
  engine_.set_game(std::move(game));
  take_board(board);
}

void OpenTaflProtocol::take_clock(Words words) {
  if (words.size() != 5) throw InputError("clock takes five numbers");
  constexpr int kLongest = 1 << 30;
  const milliseconds period = std::chrono::seconds(number_in(words[2], "overtime", 0, 86'400));
  const auto time_of = [&](std::size_t column) -> MoveTime {
    const bool in_overtime = words[column].ends_with('*');
    const std::string_view digits = words[column].substr(0, words[column].find('*'));
    const milliseconds left(number_in(digits, "time", -kLongest, kLongest));
    // A period starts afresh with each move, so nothing is gained by saving it.
    if (in_overtime) return {usable_time(left, kOverhead)};
    const bool has_overtime = number_in(words[3 + column], "periods", -1, kLongest) > 0;
    const MoveTime share = time_for_move(left, {}, 0, kOverhead);
    if (!has_overtime) return share;
    return {*share.optimum + usable_time(period, kOverhead)};
  };
  move_times_ = {time_of(1), time_of(0)};
  // The protocol's text has the clock come after `play`, though OpenTafl sends it before.
  if (playing_) engine_.finish_within((*move_times_)[static_cast<int>(engine_.game().mover())]);
}

void OpenTaflProtocol::take_rejection() {
  if (!sent_) return;
  rejected_.insert(*std::exchange(sent_, {}));
  Game game = engine_.game();
  game.undo();
  engine_.set_game(std::move(game));
}

void OpenTaflProtocol::play(Side side) {
  if (playing_) engine_.settle();
  take_mover(side);
  sent_.reset();
  SearchOrder order;
  if (move_times_) {
    order.time = (*move_times_)[static_cast<int>(side)];
  } else {
    order.visits = usual_.visits;
    order.time = usual_.move_time();
  }
  order.scope.avoided.assign(rejected_.begin(), rejected_.end());
  std::erase_if(order.scope.avoided, [&](Move move) { return !engine_.game().allows(move); });
  if (order.scope.avoided.size() >= engine_.game().legal_moves().size()) {
    send_("error -1 there is no move left to play");
    return;
  }
  order.done = [this](const Analysis& analysis) {
    if (std::exchange(playing_, false)) send_move(analysis);
  };
  engine_.search(std::move(order));
  playing_ = true;
}

void OpenTaflProtocol::send_move(const Analysis& analysis) {
  sent_ = analysis.moves.front().move;
  send_("status " + describe(analysis));
  send_("move " + to_string(*sent_));
  engine_.play(*sent_);
}

void OpenTaflProtocol::analyze(int lines, int seconds) {
  abandon_search();
  SearchOrder order;
  order.time = {usable_time(std::chrono::seconds(seconds), {})};
  order.scope.lines = lines;
  order.done = [this](const Analysis& analysis) {
    std::string text = fmt::format("analysis {}", analysis.moves.size());
    for (const MoveAnalysis& move : analysis.moves) {
      std::string line = to_string(move.line);
      std::ranges::replace(line, ' ', '|');
      text += fmt::format(" {} {:.1f}", line, 100 * (move.chances.black - move.chances.white));
    }
    send_("status " + describe(analysis));
    send_(text);
  };
  engine_.search(std::move(order));
}

}  // namespace tablut
