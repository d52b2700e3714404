#include "tools/web/answers.h"

#include <random>

#include "core/base/builtin.h"
#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/game_json.h"
#include "core/notation.h"
#include "core/rule_examples.h"
#include "core/rule_sentences.h"
#include "core/victims.h"
#include "core/wording.h"
#include "tools/analysis/analysis_json.h"
#include "tools/records/record_json.h"
#include "tools/records/writer.h"
#include "tools/report/picture_file.h"
#include "tools/web/importing.h"
#include "tools/web/json_in.h"

namespace tablut {
namespace {

Json squares_json(Bitboard squares) {
  Json names = Json::array();
  for (const Square square : squares) names.push_back(square_name(square));
  return names;
}

Json pieces_json(const Board& board) {
  Json pieces = {{square_name(board.king), "king"}};
  for (const Square square : board.guards) pieces[square_name(square)] = "white";
  for (const Square square : board.black) pieces[square_name(square)] = "black";
  return pieces;
}

/// All that the page needs to draw a position and to offer its moves.
Json answer_position(const Request& request) {
  const Variant variant(request.rules());
  const Game game = request.game(variant, "start");
  Json legal = Json::object();
  for (const Move move : game.legal_moves()) {
    legal[to_string(move)] = squares_json(victims_of(variant, game.position(), move));
  }
  const int last = game.plies() - 1;
  const Bitboard captured =
      last < 0 ? Bitboard() : victims_of(variant, game.position_at(last), game.move_at(last));
  const std::optional<Outcome> outcome = game.outcome();
  return {{"rules", describe(variant.rules())},
          {"position", to_string(game.position())},
          {"moves", move_names(game.moves())},
          {"mover", name_of(win_for(game.mover()))},
          {"pieces", pieces_json(game.position())},
          {"legal", legal},
          {"captured", squares_json(captured)},
          {"escapes", move_names(escape_lines(game))},
          {"routes", routes_json(game)},
          {"result", outcome ? Json(name_of(outcome->result)) : Json()},
          {"reason", outcome ? Json(name_of(outcome->reason)) : Json()},
          {"status", status_of(game)},
          {"ending", outcome ? Json(explain(*outcome, variant.rules())) : Json()},
          {"squares",
           {{"throne", squares_json(variant.throne())},
            {"camp", squares_json(variant.camps())},
            {"exit", squares_json(variant.escapes() - variant.camps())}}}};
}

/// What the first move of `line` does, where the `moves` have led.
Json answer_reasons(const Request& request) {
  const Variant variant(request.rules());
  return reasons_json(reasons_for(request.game(variant, "start"), moves_in(request.field("line"))));
}

/// Writes a record in each format, and draws it and the position after `path`.
Json answer_export(const Request& request) {
  const RecordedGame record = reviewed_record_in(request.whole());
  const Variant variant(record.rules.value());
  Json texts;
  for (const GameWriter& writer : kGameWriters) texts[writer.name] = writer.write(record, variant);
  if (request.find("path") == nullptr) return texts;

  const Game whole = replay(record, variant);
  Game shown(variant, whole.position_at(0));
  play_move_list(shown, request.text("path"));
  texts["position_svg"] = position_svg(shown);
  texts["game_svg"] = game_svg(whole, kUsualPliesPerDiagram, title_of(record));
  return texts;
}

/// The rules in words and pictures.
Json answer_rules(const Request& request) {
  const Variant variant(request.rules());
  const std::vector<RuleExample> examples = rule_examples(variant);
  Json topics = Json::array();
  for (const auto& [topic, text] : rule_sentences(variant.rules())) {
    Json pictures = Json::array();
    for (const RuleExample& example : examples) {
      if (example.topic != topic) continue;
      const BoardMarks marks{.move = example.move, .crossed = example.victims};
      pictures.push_back(
          {{"svg", marked_board_svg(variant, example.board, marks)}, {"caption", example.caption}});
    }
    topics.push_back({{"topic", topic}, {"text", text}, {"examples", pictures}});
  }
  const Preset& nearest = nearest_preset(variant.rules());
  return {{"rules", describe(variant.rules())},
          {"summary", nearest.rules == variant.rules() ? nearest.summary : ""},
          {"aim", aim_sentence(variant.rules())},
          {"topics", topics}};
}

constexpr std::array<AnswerRoute, 4> kAnswerRoutes{{{"position", answer_position},
                                                    {"reasons", answer_reasons},
                                                    {"export", answer_export},
                                                    {"rules", answer_rules}}};

}  // namespace

std::span<const AnswerRoute> answer_routes() { return kAnswerRoutes; }

Json setup_json(const Rules& rules, const std::optional<RecordedGame>& game,
                const SearchOptions& options) {
  Json models = Json::array();
  for (const Model& model : options.models) models.push_back(name_on_page(model));
  Json levels = Json::array();
  for (const Level& level : kLevels) levels.push_back(level.name);
  const Json record = game ? kept_json(kept_game(*game)) : Json();
  return {{"instance", std::random_device()()},
          {"rules", describe(rules)},
          {"presets", builtin_names("rules")},
          {"models", models},
          {"levels", levels},
          {"level", kDefaultLevel},
          {"max_visits", options.max_visits},
          {"review_visits", kReviewVisits},
          {"max_file_bytes", kMaxImportBytes},
          {"game", record},
          {"game_digest", game ? Json(digest_text(json_line(record_json(*game)))) : Json()}};
}

}  // namespace tablut
