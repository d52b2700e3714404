#include "core/rule_sentences.h"

#include <fmt/ranges.h>

#include <array>

#include "core/base/counted.h"
#include "core/notation.h"
#include "core/wording.h"

namespace tablut {
namespace {

/// `texts` are in the order of the enumerators.
template <typename Enum>
std::string text_for(Enum value, std::initializer_list<const char*> texts) {
  return texts.begin()[static_cast<std::size_t>(value)];
}

bool has_corners(const Rules& rules) { return rules.escape == Rules::Escape::kCorner; }

std::string layout_sentence(const Rules& rules) {
  return fmt::format("White has the king and {}, and Black has {}, {}.",
                     counted(rules.start.guards.count(), "guard"),
                     counted(rules.start.black.count(), "soldier"),
                     rules.start == usual_layout() ? "in the usual cross"
                                                   : "laid out as " + to_string(rules.start));
}

std::string throne_sentence(const Rules& rules) {
  if (!rules.throne) return "There is no throne: e5 is an ordinary square.";
  return fmt::format(
      "The throne is e5. {} {}",
      text_for(rules.throne_stop, {"No piece may stop on it, not even the king once he has left.",
                                   "Only the king may stop on it."}),
      rules.throne_cross
          ? text_for(rules.throne_crossers,
                     {"Any piece may cross it while it is empty.",
                      "Only White's pieces may cross it.", "Only the king may cross it."})
          : "No piece may cross it.");
}

std::string camp_sentence(const Rules& rules) {
  if (!rules.camps) return "There are no camps.";
  return "The 16 squares of Black's usual layout are camps. No piece may enter one, even to cross "
         "it. A piece in a camp may move within it, and leave it.";
}

std::string partner_sentence(const Rules& rules) {
  std::vector<std::string> sentences;
  if (rules.throne && rules.throne_hostile != Rules::ThroneHostile::kNever) {
    sentences.push_back(text_for(
        rules.throne_hostile,
        {"", "The empty throne stands in for the far piece, against either side.",
         "The throne stands in for the far piece, against either side, even with the king on it.",
         "The empty throne stands in for the far piece, but only against Black."}));
  }
  if (rules.camps && rules.camps_capture)
    sentences.emplace_back(
        "A camp stands in for the far piece, against any piece outside the camps.");
  if (has_corners(rules))
    sentences.emplace_back("A corner stands in for the far piece, against either side.");
  if (rules.throne && rules.linnaean_capture) {
    sentences.emplace_back(
        "If the king is on the throne with Black on three sides, a guard on the fourth can be "
        "captured against him.");
  }
  if (sentences.empty()) return "No square helps to capture a soldier or a guard.";
  return fmt::to_string(fmt::join(sentences, " "));
}

std::string king_capture_sentence(const Rules& rules) {
  Rules::KingCapture capture = rules.king_capture;
  if (capture == Rules::KingCapture::kTwoOffThrone && !rules.throne)
    capture = Rules::KingCapture::kTwo;
  if (capture == Rules::KingCapture::kFourWithEdge && !has_corners(rules))
    capture = Rules::KingCapture::kFour;
  std::vector<std::string_view> closers{"a Black soldier"};
  if (rules.throne) closers.emplace_back("the empty throne");
  if (rules.camps) closers.emplace_back("a camp");
  if (has_corners(rules)) closers.emplace_back("a corner");
  if (capture == Rules::KingCapture::kFourWithEdge) closers.emplace_back("the board's edge");
  const std::string_view last = closers.back();
  closers.pop_back();
  return fmt::format(
      "Black wins by moving next to the king and so closing {}. A side is closed by {}{}{}.",
      text_for(capture, {"all four of his sides", "two opposite sides",
                         "two opposite sides, or all four if he is on or next to the throne",
                         "all four of his sides"}),
      fmt::join(closers, ", "), closers.empty() ? "" : " or ", last);
}

std::string capture_sentence(const Rules& rules) {
  return fmt::format(
      "A piece that moves next to an enemy soldier or guard captures it if one of its own side "
      "stands on the far side. It is safe to move between two enemies.{}",
      rules.shieldwall
          ? " A move that closes in a row of pieces on the edge captures them all but the king, "
            "if each has an enemy in front of it. A corner may close the other end."
          : "");
}

std::string escape_sentence(const Rules& rules) {
  return text_for(rules.escape,
                  {"White wins by moving the king to the edge.",
                   "White wins by moving the king to a corner. No other piece may stop on one."}) +
         (rules.exit_fort ? " White also wins if the king stands on the edge, with room to move, "
                            "behind guards that can never be captured."
                          : "");
}

std::string repetition_sentence(const Rules& rules) {
  if (rules.repetition == Rules::Repetition::kForbidden) {
    return fmt::format("No move may make a position stand {} times with the same side to move.",
                       with_commas(rules.repetition_count));
  }
  return fmt::format("When a position has stood {} times with the same side to move, {}.",
                     with_commas(rules.repetition_count),
                     text_for(rules.repetition, {"the game is drawn", "White loses", "Black loses",
                                                 "the side that made the last move loses"}));
}

std::string length_sentence(const Rules& rules) {
  std::vector<std::string> sentences;
  if (rules.max_plies > 0) {
    sentences.push_back(fmt::format(
        "{} after {}.",
        rules.has_deadline() ? "White loses if the game is not over" : "The game is drawn",
        plies_text(rules.max_plies)));
  }
  if (rules.max_quiet_plies > 0) {
    sentences.push_back(fmt::format("The game is drawn after {} with no capture.",
                                    plies_text(rules.max_quiet_plies)));
  }
  if (sentences.empty()) return "There is no limit on a game's length.";
  return fmt::to_string(fmt::join(sentences, " "));
}

}  // namespace

std::vector<RuleSentence> rule_sentences(const Rules& rules) {
  return {
      {"Layout", layout_sentence(rules)},
      {"First move", fmt::format("{} begins.", name_of(rules.first))},
      {"Moves",
       "The sides take turns, and may not pass. A piece moves any distance along a rank or a file, "
       "but not over or onto another piece."},
      {"Throne", throne_sentence(rules)},
      {"Camps", camp_sentence(rules)},
      {"Captures", capture_sentence(rules)},
      {"King's arms",
       text_for(rules.king_armed, {"The king takes no part in captures.",
                                   "The king can be the far piece in a capture, but does not "
                                   "capture by moving.",
                                   "The king captures by moving, but cannot be the far piece.",
                                   "The king takes part in captures as a guard does."})},
      {"Hostile squares", partner_sentence(rules)},
      {"Escape", escape_sentence(rules)},
      {"King's capture", king_capture_sentence(rules)},
      {"Encirclement", rules.encirclement
                           ? "Black also wins by closing a ring round all of White's pieces."
                           : "A ring round White's pieces does not end the game."},
      {"No move", text_for(rules.no_moves, {"A side that cannot move loses.",
                                            "If a side cannot move, the game is drawn."})},
      {"Repetition", repetition_sentence(rules)},
      {"Length", length_sentence(rules)}};
}

std::string aim_sentence(const Rules& rules) {
  return fmt::format("White must bring the king to {}{}. Black must capture him first.",
                     has_corners(rules) ? "a corner" : "the edge of the board",
                     rules.has_deadline() ? " within " + plies_text(rules.max_plies) : "");
}

std::string explain(Outcome outcome, const Rules& rules) {
  const Side loser = outcome.result == Result::kWhite ? Side::kBlack : Side::kWhite;
  switch (outcome.reason) {
    case Reason::kEscape:
      return has_corners(rules) ? "The king reached a corner." : "The king reached the edge.";
    case Reason::kKingCaptured: return "The king was captured.";
    case Reason::kEncircled: return "Black closed a ring round all of White's pieces.";
    case Reason::kNoMoves:
      return fmt::format("{} had no move left.",
                         outcome.result == Result::kDraw ? "The side to move" : name_of(loser));
    case Reason::kRepetition:
      return fmt::format("The same position stood {} times.", with_commas(rules.repetition_count));
    case Reason::kPlyLimit: return "The game reached its greatest length.";
    case Reason::kNoCaptures:
      return fmt::format("Nothing was captured for {}.", plies_text(rules.max_quiet_plies));
    case Reason::kExitFort: return "The king stood in an unbreakable fort on the edge.";
    case Reason::kFort: return "A fort could never be broken.";
    case Reason::kForfeit: break;
  }
  return fmt::format("{} forfeited the game.", name_of(loser));
}

}  // namespace tablut
