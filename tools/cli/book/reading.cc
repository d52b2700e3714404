#include "tools/book/reading.h"

#include <fmt/format.h>

#include <stdexcept>

#include "core/base/counted.h"
#include "core/game_json.h"
#include "core/notation.h"
#include "core/wording.h"
#include "tools/analysis/analysis_json.h"
#include "tools/book/audit.h"
#include "tools/book/repertoire.h"
#include "tools/cli/analysis_report.h"
#include "tools/cli/book/commands.h"
#include "tools/cli/book/standing.h"
#include "tools/cli/status_lines.h"
#include "tools/records/writer.h"

namespace tablut {
namespace {

/// What the flags name.
struct BookPlace {
  explicit BookPlace(const BookPlaceFlags& flags) : BookPlace(flags, flags.record()) {}
  BookPlace(const BookPlaceFlags& flags, const RecordedGame& record)
      : variant(record.rules.value()),
        book(flags.read(variant.rules())),
        game(open_game(replay(record, variant))) {}

  Variant variant;
  Book book;
  Game game;
};

struct ShowBook {
  BookPlaceFlags flags;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("List what a book knows of a position's moves");
    flags.declare(app, /*reads=*/true);
    declare_json_flag(app, json);
  }

  void run() const {
    const BookPlace place(flags);
    const std::optional<Analysis> kept = analysis_in(place.book, place.game);
    MoveList unknown = kept ? MoveList() : place.game.legal_moves();
    if (kept) {
      for (const MoveShare& each : kept->unsearched) unknown.push_back(each.move);
    }
    if (json) {
      Json answer = standing_json(place.book, place.game);
      answer["moves"] = kept ? analysis_json(place.game, *kept)["moves"] : Json::array();
      answer["unknown"] = move_names(unknown);
      print_json(answer);
      return;
    }
    fmt::print("{}\n\n{}\n", describe(place.game), standing_text(place.book, place.game));
    if (kept && !kept->moves.empty()) fmt::print("\n{}", move_table(*kept, kMaxMoves));
    if (!unknown.empty())
      fmt::print("\nNothing is known of {}.\n", counted(unknown.size(), "move"));
  }
};

struct WriteRepertoire {
  BookPlaceFlags flags;
  std::string side;
  RepertoireOptions options;

  void declare(CLI::App& app) {
    app.description("Write one side's moves against every good reply, as PGN");
    flags.declare(app, /*reads=*/true);
    app.add_option("--side", side, "white or black")->required();
    app.add_option(
           "--margin", options.margin,
           fmt::format("The most score that a good reply gives up; {} by default", options.margin))
        ->check(CLI::Range(0.0, 1.0));
    app.add_option("--plies", options.plies,
                   fmt::format("How deep to go; {} by default", options.plies))
        ->check(CLI::Range(1, kMaxVariationDepth - 1));
  }

  void run() {
    options.side = side_from(side);
    const BookPlace place(flags);
    const RecordedGame record = repertoire(place.book, place.game, options);
    fmt::print("{}", games_text(writer_for("", "pgn"), {&record, 1}, warn));
  }
};

struct CheckBook {
  BookPlaceFlags flags;
  BookWorkFlags work;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Rebuild a position's proof from the top that a book keeps, and verify it");
    flags.declare(app, /*reads=*/true);
    work.declare(app);
    declare_json_flag(app, json);
  }

  void run() const {
    const BookPlace place(flags);
    const BookWorkFlags::Networks networks = work.load(place.variant);
    catch_interrupts();
    std::optional<StatusLines> status(std::in_place);
    const Audit audit =
        audit_proof(place.book, place.game, networks.tools, [&](std::size_t done, std::size_t all) {
          status->update([&] {
            return fmt::format("rebuilt {} of {} proofs", with_commas(done), with_commas(all));
          });
        });
    status.reset();
    if (json) {
      print_json({{"valid", audit.proof.has_value()},
                  {"fault", audit.proof ? Json() : Json(audit.fault)},
                  {"rules", describe(place.book.rules())},
                  {"position", to_string(place.game.position())},
                  {"winner", audit.proof ? Json(name_of(audit.proof->result)) : Json()},
                  {"plies", audit.proof ? Json(audit.proof->plies) : Json()},
                  {"positions", audit.positions},
                  {"rebuilt", audit.rebuilt}});
    } else if (audit.proof) {
      fmt::print("The proof holds: under {}, {} wins within {}.\n{} followed, and {} rebuilt.\n",
                 describe(place.book.rules()), name_of(audit.proof->winner()),
                 plies_text(audit.proof->plies), counted(audit.positions, "position"),
                 counted(audit.rebuilt, "proof"));
    }
    if (!audit.proof) throw std::runtime_error("not verified: " + audit.fault);
  }
};

}  // namespace

void declare_book_show(CLI::App& app) { attach<ShowBook>(app); }
void declare_book_repertoire(CLI::App& app) { attach<WriteRepertoire>(app); }
void declare_book_check(CLI::App& app) { attach<CheckBook>(app); }

}  // namespace tablut
