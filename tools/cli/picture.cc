#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/text.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"
#include "tools/report/picture_file.h"

namespace tablut {
namespace {

struct Picture {
  std::optional<int> ply;
  bool whole = false;
  std::optional<int> every;
  std::optional<std::string> out;
  RulesFlags rules;
  GameFlags game_flags;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Draw a position, or a whole game, as an SVG picture");
    app.footer(
        "Examples:\n  tablut picture game.otg --ply 12 --out position.svg\n"
        "  tablut picture game.otg --whole --out game.svg");
    app.add_option("--ply", ply, "End the game after so many plies")
        ->check(CLI::Range(0, std::numeric_limits<int>::max(), "FROM 0"));
    app.add_flag("--whole", whole, "Draw every move, on a sheet of diagrams");
    app.add_option("--every", every, "The same, with so many plies on each diagram in place of 6")
        ->check(CLI::Range(1, kMostPliesPerDiagram));
    app.add_option("--out", out, "A new .svg file, in place of standard output")->type_name("FILE");
    rules.declare(app);
    game_flags.declare(app);
    declare_json_flag(app, json);
  }

  void run() const {
    if (out && !lower_case(*out).ends_with(".svg"))
      throw InputError("{}: the picture is SVG, so its name must end in .svg", *out);
    if (out) require_new_file(*out);
    const RecordedGame record = game_flags.record(rules.choice());
    const Variant variant(record.rules.value());
    Game game = replay(record, variant);
    if (ply > game.plies()) throw InputError("--ply: the game has {}", plies_text(game.plies()));
    if (ply) game = game.up_to(*ply);

    const std::string svg =
        whole || every ? game_svg(game, every.value_or(kUsualPliesPerDiagram), title_of(record))
                       : position_svg(game);
    if (out) publish_text(*out, svg);
    if (json) {
      print_json({{out ? "out" : "svg", out.value_or(svg)}});
    } else if (!out) {
      fmt::print("{}", svg);
    }
  }
};

}  // namespace

void declare_picture(CLI::App& app) { attach<Picture>(app); }

}  // namespace tablut
