#include "tools/engine/protocols/uci_protocol.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/game_text.h"
#include "core/limits.h"
#include "core/notation.h"
#include "core/version.h"
#include "tools/analysis/elo.h"
#include "tools/analysis/time_for_move.h"

namespace tablut {
namespace {

using std::chrono::milliseconds;
using Words = std::span<const std::string_view>;

constexpr std::pair kThreadRange{1, kMaxThreads};
constexpr std::pair kHashRange{AnalyzerOptions::kLeastMemoryMib, AnalyzerOptions::kMostMemoryMib};
constexpr std::pair kLineRange{1, kMaxLines};
constexpr std::pair kOverheadRange{0, 10'000};

/// The stretch of the line that holds the words, with its own spaces.
std::string_view text_of(Words words) {
  return words.empty() ? "" : std::string_view(words.front().begin(), words.back().end());
}

/// The words before `mark`, and those after it.
std::pair<Words, Words> split_at(Words words, std::string_view mark) {
  const auto found = std::ranges::find(words, mark, lower_case);
  return {{words.begin(), found}, {found == words.end() ? found : found + 1, words.end()}};
}

/// What follows `go`.
struct GoCommand {
  static constexpr int kUnset = std::numeric_limits<int>::min();

  explicit GoCommand(Words words) {
    Settings settings;
    settings.number("nodes", nodes, {1, kMaxVisits}, "");
    settings.number("depth", depth, {1, 255}, "");
    settings.number("movetime", movetime, {0, kMaxMovetime}, "");
    settings.number("movestogo", moves_to_go, {0, 10'000}, "");
    for (const auto& [name, side] : {std::pair("w", 0), std::pair("b", 1)}) {
      settings.number(fmt::format("{}time", name), clock[side], {-kMaxMovetime, 1 << 30}, "");
      settings.number(fmt::format("{}inc", name), increment[side], {0, kMaxMovetime}, "");
    }
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string word = lower_case(words[i]);
      if (word == "infinite" || word == "ponder") {
        (word == "infinite" ? infinite : ponder) = true;
        continue;
      }
      if (word == "searchmoves") {
        for (; i + 1 < words.size() && parse_move(words[i + 1]); ++i)
          only.push_back(move_from(words[i + 1]));
        continue;
      }
      try {
        settings.set(word, i + 1 < words.size() ? words[i + 1] : "");
        ++i;
      } catch (const InputError& error) {
        if (fault.empty()) fault = error.what();
      }
    }
    // This search has no depth of its own, so each ply doubles the visits.
    if (depth > 0 && nodes == 0) nodes = 8 << std::min(depth, 23);
  }

  [[nodiscard]] std::optional<MoveTime> time(Side mover, milliseconds overhead) const {
    const auto side = static_cast<std::size_t>(mover);
    std::optional<MoveTime> time;
    if (clock[side] != kUnset) {
      time = time_for_move(milliseconds(clock[side]), milliseconds(increment[side]), moves_to_go,
                           overhead);
    }
    if (movetime != kUnset && (!time || milliseconds(movetime) < time->maximum))
      time = {.maximum = milliseconds(movetime), .optimum = time ? time->optimum : std::nullopt};
    return time;
  }

  int nodes = 0;
  int depth = 0;
  int movetime = kUnset;
  int moves_to_go = 0;
  std::array<int, 2> clock{kUnset, kUnset};
  std::array<int, 2> increment{};
  std::vector<Move> only;
  bool infinite = false;
  bool ponder = false;
  /// The first word that was passed over, and why.
  std::string fault;
};

/// From the mover's view, as UCI has it.
std::string score_text(const Verdict& verdict, Side mover) {
  const Chances& chances = verdict.chances;
  const std::int64_t wins =
      std::lround(1000 * (mover == Side::kWhite ? chances.white : chances.black));
  const std::int64_t draws = std::min(1000 - wins, std::lround(1000 * chances.draw));
  const std::string wdl = fmt::format("wdl {} {} {}", wins, draws, 1000 - wins - draws);
  if (!verdict.proof || verdict.proof->result == Result::kDraw)
    return fmt::format("cp {} {}", std::lround(elo_of(chances.score(mover))), wdl);
  const int moves = (verdict.proof->plies + 1) / 2;
  return fmt::format("mate {} {}", verdict.proof->result == win_for(mover) ? moves : -moves, wdl);
}

}  // namespace

void UciProtocol::receive(std::string_view line) {
  const std::vector<std::string_view> words = split(line);
  if (words.empty()) return;
  const std::string command = lower_case(words.front());
  const Words rest = std::span(words).subspan(1);
  if (command == "uci") {
    introduce();
  } else if (command == "isready") {
    send_("readyok");
  } else if (command == "setoption") {
    set_option(rest);
  } else if (command == "ucinewgame") {
    engine_.set_game(Game(engine_.variant()));
    engine_.forget();
  } else if (command == "position") {
    set_position(rest);
  } else if (command == "go") {
    go(rest);
  } else if (command == "ponderhit") {
    engine_.finish_within(time_after_ponder_);
  } else if (command == "stop") {
    engine_.stop();
  } else if (command == "quit") {
    dismissed_ = true;
  } else if (command != "debug") {
    const std::vector<std::string> known{"uci", "isready",   "setoption", "ucinewgame", "position",
                                         "go",  "ponderhit", "stop",      "quit"};
    throw InputError("unknown command {}{}", excerpt(words.front()), suggestion(command, known));
  }
}

void UciProtocol::refuse(std::string_view reason) {
  send_(fmt::format("info string error: {}", reason));
}

void UciProtocol::introduce() const {
  const EngineSetup& setup = engine_.setup();
  const auto spin = [&](std::string_view name, int value, std::pair<int, int> range) {
    send_(fmt::format("option name {} type spin default {} min {} max {}", name, value, range.first,
                      range.second));
  };
  send_(fmt::format("id name Tablut {}", kVersion));
  send_("id author the Tablut project");
  spin("Threads", setup.analyzer.threads, kThreadRange);
  spin("Hash", setup.analyzer.memory_mib, kHashRange);
  spin("MultiPV", lines_, kLineRange);
  spin("Move Overhead", overhead_ms_, kOverheadRange);
  send_("option name Ponder type check default false");
  send_("option name Rules type string default " + describe(setup.rules));
  send_("option name Model type string default " +
        (setup.model.name().empty() ? "<empty>" : setup.model.name()));
  send_("uciok");
}

void UciProtocol::set_option(Words words) {
  const auto [name, value] = split_at(split_at(words, "name").second, "value");
  if (name.empty()) throw InputError("write setoption name NAME value VALUE");
  EngineSetup setup = engine_.setup();
  std::string model = setup.model.name();
  Settings settings;
  settings.number("threads", setup.analyzer.threads, kThreadRange, "");
  settings.number("hash", setup.analyzer.memory_mib, kHashRange, "");
  settings.number("multipv", lines_, kLineRange, "");
  settings.number("move overhead", overhead_ms_, kOverheadRange, "");
  settings.flag("ponder", ponders_, "");
  const auto set_rules = [&](std::string_view text) {
    setup.rules = text.ends_with(".toml") ? load_rules(std::string(text)) : parse_description(text);
  };
  settings.text("rules", nullptr, set_rules, "");
  settings.text(
      "model", nullptr, [&](std::string_view text) { model = text == "<empty>" ? "" : text; }, "");
  settings.set(text_of(name), text_of(value));
  if (model != setup.model.name()) setup.model = Model(model, engine_.warn());
  if (setup != engine_.setup()) engine_.set_up(setup);
}

void UciProtocol::set_position(Words words) {
  const auto [start, moves] = split_at(words, "moves");
  const std::string kind = start.empty() ? "" : lower_case(start.front());
  if (kind != (start.size() == 1 ? "startpos" : "fen"))
    throw InputError("write position startpos, or position fen BOARD SIDE, and then any moves");
  const Variant& variant = engine_.variant();
  Game game(variant, kind == "fen"
                         ? parse_position(text_of(start.subspan(1)), variant.rules().first)
                         : variant.start());
  play_move_list(game, text_of(moves));
  engine_.set_game(std::move(game));
}

void UciProtocol::go(Words words) {
  const GoCommand command(words);
  engine_.settle();
  // The host waits for a move whatever it has sent.
  if (!command.fault.empty()) refuse(command.fault);
  SearchOrder order;
  order.time = command.time(engine_.game().mover(), milliseconds(overhead_ms_));
  if (command.nodes > 0) {
    order.visits = command.nodes;
  } else if (!order.time && !command.infinite) {
    order.visits = usual_.visits;
    order.time = usual_.move_time();
  }
  order.open_ended = command.infinite || command.ponder;
  time_after_ponder_ = command.infinite ? MoveTime{milliseconds(0)} : order.time;
  if (order.open_ended) order.time.reset();
  order.scope.lines = lines_;
  for (const Move move : command.only) {
    if (engine_.game().allows(move)) {
      order.scope.only.push_back(move);
    } else {
      refuse(fmt::format("searchmoves: {} is illegal", to_string(move)));
    }
  }
  order.report = [this](const Analysis& analysis) { report(analysis); };
  order.done = [this](const Analysis& analysis) {
    report(analysis);
    if (analysis.moves.empty()) {
      send_("bestmove (none)");
      return;
    }
    const std::vector<Move>& line = analysis.moves.front().line;
    const bool names_reply = ponders_ && line.size() > 1;
    send_("bestmove " + to_string(line[0]) + (names_reply ? " ponder " + to_string(line[1]) : ""));
  };
  since_go_ = {};
  kept_visits_.reset();
  engine_.search(std::move(order));
}

void UciProtocol::report(const Analysis& analysis) {
  if (!kept_visits_) kept_visits_ = analysis.visits;
  const double seconds = since_go_.seconds();
  int rank = 0;
  for (const MoveAnalysis& move : analysis.moves) {
    send_(fmt::format("info depth {} multipv {} score {} nodes {} nps {:.0f} time {:.0f} pv {}",
                      move.line.size(), ++rank, score_text(move, engine_.game().mover()),
                      analysis.visits, (analysis.visits - *kept_visits_) / seconds, 1000 * seconds,
                      to_string(move.line)));
  }
}

}  // namespace tablut
