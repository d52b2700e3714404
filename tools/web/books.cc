#include "tools/web/books.h"

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/stopwatch.h"
#include "core/game_json.h"
#include "core/symmetry.h"
#include "tools/analysis/analysis_json.h"
#include "tools/book/grower.h"
#include "tools/book/keeper.h"
#include "tools/book/reading.h"
#include "tools/book/repertoire.h"

namespace tablut {
namespace {

constexpr double kSecondsBetweenReports = 0.5;
/// A drill goes no deeper than keeps it to so many tasks.
constexpr std::size_t kMostDrills = 200;

void add_drills(std::span<const RecordedMove> line, Game game, Side side, Json& drills) {
  if (line.empty()) return;
  const Move move = line.front().move;
  if (game.mover() == side) {
    std::vector<Move> right;
    for (const Symmetry symmetry : symmetries_of(game.position())) right.push_back(symmetry(move));
    drills.push_back({{"path", move_names(game.moves())},
                      {"right", move_names(right)},
                      {"line", move_names(moves_of({line.begin(), line.end()}))}});
  }
  with_move(game, move, [&] { add_drills(line.subspan(1), game, side, drills); });
  for (const RecordedLine& other : line.front().variations) add_drills(other, game, side, drills);
}

}  // namespace

std::filesystem::path Books::path_for(const Rules& rules) const {
  if (!own_.empty() && (!std::filesystem::exists(own_) || Book::read(own_).rules() == rules))
    return own_;
  const Preset& nearest = nearest_preset(rules);
  return folder_ / fmt::format("{}.book", nearest.rules == rules ? nearest.name
                                                                 : digest_text(describe(rules)));
}

const Book* Books::book_for(const Rules& rules) const {
  if (!open_ || open_->rules() != rules) {
    const std::filesystem::path path = path_for(rules);
    if (std::error_code none; std::filesystem::is_empty(path, none) || none) return nullptr;
    open_ = Book::read(path);
  }
  return open_->rules() == rules ? &*open_ : nullptr;
}

std::optional<Analysis> Books::look_up(const Game& game, FromShipped shipped) const {
  if (!others_) return std::nullopt;
  const std::scoped_lock lock(mutex_);
  try {
    const Book* book = book_for(game.variant().rules());
    return better_of(book != nullptr ? analysis_in(*book, game) : std::nullopt,
                     others_->look_up(game, shipped));
  } catch (const InputError&) {
    // A damaged book must not stop analysis. `show` tells of it.
    return others_->look_up(game, shipped);
  }
}

Json Books::standing(const Game& game) const {
  const std::optional<Analysis> analysis =
      game.over() ? std::nullopt : look_up(game, FromShipped::kAll);
  const std::scoped_lock lock(mutex_);
  const Book* book = book_for(game.variant().rules());
  return {{"analysis", analysis ? analysis_json(game, *analysis) : Json()},
          {"open_moves", analysis ? analysis->unsearched.size() : 0},
          {"file", path_for(game.variant().rules()).string()},
          {"positions", book != nullptr ? book->size() : 0}};
}

Json Books::show(const Request& request) const {
  const Variant variant(request.rules());
  return standing(request.game(variant, "start"));
}

Json Books::drills(const Request& request) const {
  const Variant variant(request.rules());
  const Game game = open_game(request.game(variant, "start"));
  const std::optional<Book> shipped = Book::shipped(variant.rules());
  const std::scoped_lock lock(mutex_);
  const Book* book = book_for(variant.rules());
  const std::optional<Analysis> known = shipped ? analysis_in(*shipped, game) : std::nullopt;
  if (knows_more(known, book != nullptr ? analysis_in(*book, game) : std::nullopt))
    book = &shipped.value();
  if (book == nullptr) throw InputError("the book has no line from this position");
  const Side side = side_from(request.text("side"));
  Json drills = Json::array();
  for (int plies = 2; plies <= RepertoireOptions().plies; plies += 2) {
    const RecordedLine whole = repertoire(*book, game, {.side = side, .plies = plies}).moves;
    Json deeper = Json::array();
    add_drills(std::span(whole).subspan(game.plies()), game, side, deeper);
    if (deeper.size() > kMostDrills && !drills.empty()) break;
    drills = std::move(deeper);
  }
  return drills;
}

ReadySearch Books::grow(const Request& request, const EngineSetup& setup, int max_visits) const {
  if (!others_) throw InputError("this server was started with --book none");
  const auto variant = std::make_shared<const Variant>(setup.rules);
  const auto work = [this, setup, variant, game = open_game(request.game(*variant, "start")),
                     visits = request.number("visits", max_visits)](const Listener& listener) {
    const std::filesystem::path path = path_for(setup.rules);
    publish_folder(path.parent_path());
    Book book = Book::open(path, setup.rules);
    Grower grower(book, visits);
    MemoryQueue queue;
    const BookTools tools{
        .evaluator = setup.model.evaluator(*variant, setup.device, ignore_warning),
        .threads = setup.analyzer.threads,
        .memory_mib = setup.analyzer.memory_mib};
    Stopwatch clock;
    const KeeperNews news = keep_book(book, grower, game, queue, tools, [&](const KeeperNews&) {
      if (clock.lap(kSecondsBetweenReports)) listener.send(standing(game));
      return listener.present();
    });
    Json last = standing(game);
    last["ended"] = news.is_proved || news.is_stuck;
    listener.send(last);
    return false;
  };
  return [work](const Listener& listener) -> SearchStep { return std::bind_front(work, listener); };
}

}  // namespace tablut
