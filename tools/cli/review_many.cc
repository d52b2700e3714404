#include "tools/cli/review_many.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/text.h"
#include "tools/analysis/annotation.h"
#include "tools/analysis/wording.h"
#include "tools/cli/collection_flags.h"
#include "tools/cli/status_lines.h"
#include "tools/engine/collection/standings.h"
#include "tools/records/writer.h"

namespace tablut {
namespace {

std::string accuracy_cell(const Performance& performance) {
  const std::optional<double> accuracy = performance.accuracy();
  return accuracy ? fmt::format("{:.1f}% ({})", 100 * *accuracy, performance.games) : "-";
}

std::string standings_report(std::span<const ReviewedGame> games) {
  std::string table =
      fmt::format("{:>13} {:>13} {:>13}  inaccuracies  mistakes  blunders  player\n", "accuracy",
                  "as White", "as Black");
  std::string worst_moves;
  for (const auto& [name, overall, by_side, worst] : standings(games)) {
    const std::string player = name.empty() ? "(not named)" : excerpt(name);
    table += fmt::format("{:>13} {:>13} {:>13} {:13} {:9} {:9}  {}\n", accuracy_cell(overall),
                         accuracy_cell(by_side[0]), accuracy_cell(by_side[1]), overall.faults[0],
                         overall.faults[1], overall.faults[2], player);
    if (!worst.empty()) worst_moves += fmt::format("\nThe worst moves of {}:\n", player);
    for (const auto& [game, move] : worst) {
      worst_moves += fmt::format("{:>13} lost {:3.0f}%, and {} was best ({})\n",
                                 numbered(move->ply, move->played.move()), 100 * move->loss(),
                                 to_string(move->best.move()), games[game].game.place);
    }
  }
  std::set<std::string> provenances;
  for (const ReviewedGame& game : games) provenances.insert(describe(game.provenance));
  return fmt::format("{}\n", fmt::join(provenances, "")) + table +
         "The number of games is in brackets.\n" + worst_moves;
}

void write_annotated(const std::string& path, const GameWriter& writer,
                     std::span<const ReviewedGame> games) {
  std::vector<RecordedGame> records;
  for (const ReviewedGame& one : games) annotate(records.emplace_back(one.game.record), one.review);
  publish_text(path, games_text(writer, records, warn));
}

}  // namespace

void review_many(const std::vector<std::string>& sources, const EngineFlags& flags,
                 const Effort& effort, const std::optional<std::string>& out, bool json) {
  const std::filesystem::path path = out.value_or("");
  const GameWriter& writer = writer_for(path, "pgn");
  if (!writer.holds_many)
    throw InputError("{} holds one game, and there are several: name a .pgn file", writer.name);
  EngineSetup shared = flags.resolve(std::nullopt);
  const int threads = std::exchange(shared.analyzer.threads, 1);
  shared.analyzer.memory_mib /= threads;

  catch_interrupts();
  std::vector<ReviewedGame> games;
  read_sources(sources, flags.rules.choice(shared.model.rules()),
               [&](FoundGame game) { games.push_back({std::move(game), {}, {}}); });
  share_out(games.size(), threads, "games reviewed", [&](const Warn& warn) {
    return [&, engine = std::make_shared<std::optional<Engine>>()](std::size_t index) {
      auto& [game, review, provenance] = games[index];
      EngineSetup setup = shared;
      setup.rules = game.record.rules.value();
      if (!*engine || (*engine)->setup() != setup) engine->emplace(setup, warn, uninterrupted);
      review = (*engine)->review(replay(game.record, (*engine)->variant()), effort,
                                 {.inherited = inherited_plies(game.record)});
      provenance = provenance_of(**engine);
    };
  });

  const std::size_t unfinished =
      std::erase_if(games, [](const ReviewedGame& game) { return !game.review.complete; });
  if (games.empty()) throw std::runtime_error("stopped before any game was reviewed");
  if (json) {
    Json value = reviews_json(games);
    value["complete"] = unfinished == 0;
    print_json(value);
  } else {
    fmt::print("{}", standings_report(games));
  }
  if (unfinished > 0)
    fmt::print(stderr, "note: stopped after {} of {} games\n", games.size(),
               games.size() + unfinished);
  if (out) write_annotated(*out, writer, games);
}

}  // namespace tablut
