#include "tools/records/rules_text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <map>
#include <vector>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/limits.h"
#include "core/notation.h"

namespace tablut {
namespace {

// Sets of pieces, as `Words::pieces` gives them.
constexpr std::string_view kEverybody = "tTK";
constexpr std::string_view kKing = "K";
/// In the order of Rules::ThroneCrossers.
constexpr std::array<std::string_view, 3> kCrossers{kEverybody, "TK", kKing};

std::string square_list(Bitboard squares) {
  std::string list;
  for (const Square square : squares) list += square_name(square) + ",";
  return list;
}

/// The `key:value` words of a rules string, over OpenTafl's defaults.
class Words {
 public:
  explicit Words(std::string_view text) {
    for (const std::string_view word : split(text)) {
      const std::size_t colon = word.find(':');
      const auto entry = values_.find(lower_case(word.substr(0, colon)));
      if (colon == std::string_view::npos || entry == values_.end()) {
        throw InputError("the rule {} is not one that OpenTafl's notation defines", excerpt(word));
      }
      entry->second = word.substr(colon + 1);
    }
  }

  [[nodiscard]] const std::string& operator[](const std::string& key) const {
    return values_.at(key);
  }

  /// The key's one-letter value, which must be among `letters`.
  [[nodiscard]] char letter(const std::string& key, std::string_view letters,
                            std::string_view what) const {
    const std::string value = lower_case(values_.at(key));
    require(value.size() == 1 && letters.find(value[0]) != std::string_view::npos, key, what);
    return value[0];
  }

  /// Those of `t`, `T` and `K` that the key lists, in that order.
  [[nodiscard]] std::string pieces(const std::string& key) const {
    std::string listed(kEverybody);
    std::erase_if(listed, [&](char c) { return values_.at(key).find(c) == std::string::npos; });
    return listed;
  }

  /// Whether the key lists `usual`. If not, it must list nothing.
  [[nodiscard]] bool has_squares(const std::string& key, Bitboard usual,
                                 std::string_view what) const {
    const std::string value = lower_case(values_.at(key));
    if (value == "default") return true;
    const std::string expected = square_list(usual);
    const std::vector<std::string_view> listed = split(value, ",");
    require(listed.empty() || std::ranges::is_permutation(listed, split(expected, ",")), key, what);
    return !listed.empty();
  }

  void require(bool supported, const std::string& key, std::string_view what) const {
    if (supported) return;
    throw InputError("unsupported rule: {} ({})", what, excerpt(key + ":" + values_.at(key)));
  }

 private:
  std::map<std::string, std::string> values_{
      {"dim", ""},      {"name", ""},       {"start", ""},   {"starti", ""},   {"esc", "c"},
      {"surf", "y"},    {"atkf", "y"},      {"tfr", "d"},    {"ka", "y"},      {"ks", "s"},
      {"kj", "n"},      {"nj", ""},         {"cj", ""},      {"mj", ""},       {"gj", ""},
      {"spd", "-1"},    {"sw", "n"},        {"swf", "y"},    {"efe", "n"},     {"linc", "n"},
      {"ber", "n"},     {"cor", "default"}, {"corh", "tTK"}, {"corp", "K"},    {"cors", "K"},
      {"corre", "tTK"}, {"cen", "default"}, {"cenh", "t"},   {"cenhe", "tTK"}, {"cenp", "tTK"},
      {"cens", "K"},    {"cenre", "tTK"},   {"afor", ""},    {"aforh", "TK"},  {"aforp", "tTK"},
      {"afors", "tTK"}, {"aforre", "tTK"},  {"dfor", ""},    {"dforh", ""},    {"dforp", ""},
      {"dfors", ""},    {"dforre", ""}};
};

Board read_layout(const Words& words) {
  if (words["dim"].empty()) throw InputError("the rules give no board size (dim)");
  if (words["dim"] != "9") {
    throw InputError("the board's size is {}, and only 9 by 9 is supported", excerpt(words["dim"]));
  }
  const bool inverted = !words["starti"].empty();
  const std::string key = inverted ? "starti" : "start";
  if (words[key].empty()) throw InputError("the rules give no layout (start)");
  words.require(words[key].find_first_of("cCnNmMgG") == std::string::npos, key,
                "commanders, knights, mercenaries and OpenTafl's guards");
  std::vector<std::string_view> ranks = split(words[key], "/");
  if (inverted) std::ranges::reverse(ranks);
  return parse_board(fmt::format("/{}/", fmt::join(ranks, "/")));
}

void refuse_other_games(const Words& words) {
  words.require(lower_case(words["ber"]) == "n", "ber", "berserk moves");
  words.require(lower_case(words["kj"]) == "n", "kj", "a jumping king");
  const auto is_unlimited = [](std::string_view speed) { return speed == "-1"; };
  words.require(std::ranges::all_of(split(words["spd"], ","), is_unlimited), "spd", "speed limits");
  words.require(words["dfor"].empty(), "dfor", "defenders' fortresses");
}

void read_king(const Words& words, Rules& rules) {
  constexpr std::string_view kArms = "nahy";
  rules.king_armed =
      static_cast<Rules::KingArmed>(kArms.find(words.letter("ka", kArms, "this king's arms")));
  const char strength = words.letter("ks", "sywncm", "this king's strength");
  if (strength == 'w' || strength == 'n') rules.king_capture = Rules::KingCapture::kTwo;
  if (strength == 'c') rules.king_capture = Rules::KingCapture::kTwoOffThrone;
  if (strength == 'm') rules.king_capture = Rules::KingCapture::kFourWithEdge;
}

void read_corners(const Words& words, Rules& rules) {
  const bool marked = words.has_squares("cor", kCorners, "other corner squares");
  if (words.letter("esc", "ce", "this way of escape") == 'e') {
    const bool ordinary = words.pieces("corh").empty() && words.pieces("cors") == kEverybody &&
                          words.pieces("corre") == kEverybody;
    words.require(!marked || ordinary, "cor", "special corners with escape to the edge");
    return;
  }
  rules.escape = Rules::Escape::kCorner;
  words.require(marked, "cor", "escape to corners that are not marked");
  words.require(words.pieces("corh") == kEverybody, "corh", "corners that spare some pieces");
  words.require(words.pieces("cors") == kKing, "cors", "corners for others than the king");
  words.require(words.pieces("corre").ends_with(kKing), "corre", "corners closed to the king");
}

void read_throne(const Words& words, Rules& rules) {
  const auto entering = [&](const std::string& key) {
    std::string pieces = words.pieces(key);
    std::erase_if(pieces, [&](char c) { return words["cenre"].find(c) == std::string::npos; });
    return pieces;
  };
  const std::string stop = entering("cens");
  const std::string cross = entering("cenp");
  const std::string empty = words.pieces("cenhe");
  std::string occupied = words.pieces("cenh");
  if (occupied.ends_with(kKing)) occupied.pop_back();
  // A king who is an anvil threatens Black from the throne as from any square.
  const bool anvil =
      rules.king_armed == Rules::KingArmed::kAnvil || rules.king_armed == Rules::KingArmed::kYes;
  const bool harmless = occupied.empty() || (anvil && occupied == "t");

  const bool ordinary = stop == kEverybody && cross == kEverybody && empty.empty() && harmless &&
                        rules.king_capture != Rules::KingCapture::kTwoOffThrone;
  rules.throne = words.has_squares("cen", Bitboard::of(kCentre), "another throne") && !ordinary;
  if (!rules.throne) return;

  words.require(stop.empty() || stop == kKing, "cens", "soldiers on the throne");
  if (stop == kKing) rules.throne_stop = Rules::ThroneStop::kKing;
  rules.throne_cross = !cross.empty();
  if (rules.throne_cross) {
    const auto crossers = std::ranges::find(kCrossers, cross);
    words.require(crossers != kCrossers.end(), "cenp",
                  "a throne that these pieces alone may cross");
    rules.throne_crossers = static_cast<Rules::ThroneCrossers>(crossers - kCrossers.begin());
  }
  words.require(empty.ends_with(kKing), "cenhe", "a throne that does not help to capture the king");
  words.require(empty != "TK", "cenhe", "a throne hostile to White alone");
  if (empty == "tK") rules.throne_hostile = Rules::ThroneHostile::kEmptyToBlack;
  if (empty == kEverybody) {
    rules.throne_hostile = harmless ? Rules::ThroneHostile::kEmpty : Rules::ThroneHostile::kAlways;
  }
  const bool hostile = empty == kEverybody && (occupied == "tT" || (anvil && occupied == "T"));
  words.require(harmless || hostile, "cenh", "an occupied throne hostile to one side");
}

void read_camps(const Words& words, Rules& rules) {
  constexpr std::string_view kWhat = "fortresses unlike the camps of ashton";
  rules.camps = words.has_squares("afor", usual_layout().black, kWhat);
  if (!rules.camps) return;
  rules.camps_capture = words.pieces("aforh") == kEverybody;
  words.require(rules.camps_capture || words.pieces("aforh") == kKing, "aforh", kWhat);
  words.require(words.pieces("aforre").empty(), "aforre", kWhat);
  for (const char* key : {"aforp", "afors"}) {
    words.require(words.pieces(key).starts_with('t'), key, kWhat);
  }
}

std::string throne_words(const Rules& rules) {
  if (!rules.throne) return "cen: cenh: cenhe:";
  constexpr std::array kHostility{"cenh: cenhe:K", "cenh:", "cenh:tT", "cenh: cenhe:tK"};
  const std::string_view crossers =
      rules.throne_cross ? kCrossers[static_cast<std::size_t>(rules.throne_crossers)] : "";
  return fmt::format("{}{}{}", rules.throne_stop == Rules::ThroneStop::kKing ? "" : "cens: ",
                     crossers == kEverybody ? "" : fmt::format("cenp:{} ", crossers),
                     kHostility[static_cast<std::size_t>(rules.throne_hostile)]);
}

std::string camp_words(const Rules& rules) {
  if (!rules.camps) return "";
  // OpenTafl reads `aforre` only if `cenre` is there, and then takes a missing `corre` for nobody.
  return fmt::format("afor:{} aforh:{} aforre: cenre:tcnkmTCNKM corre:tTK ",
                     square_list(usual_layout().black), rules.camps_capture ? kEverybody : kKing);
}

}  // namespace

Rules from_opentafl(std::string_view text) {
  const Words words(text);
  const auto is_on = [&](const std::string& key) {
    return words.letter(key, "yn", "a value other than y or n") == 'y';
  };
  Rules rules;
  rules.start = read_layout(words);
  refuse_other_games(words);
  rules.first = is_on("atkf") ? Side::kBlack : Side::kWhite;
  rules.encirclement = is_on("surf");
  rules.linnaean_capture = is_on("linc");
  const char repetition = words.letter("tfr", "dli", "a repetition that wins");
  if (repetition == 'l') rules.repetition = Rules::Repetition::kRepeaterLoses;
  if (repetition == 'i') rules.repetition_count = kMaxRepetitionCount;
  read_king(words, rules);
  read_corners(words, rules);
  rules.shieldwall = words.letter("sw", "sn", "shieldwalls that a corner cannot close") == 's';
  rules.exit_fort = is_on("efe");
  const bool corner = rules.escape == Rules::Escape::kCorner;
  words.require(!rules.shieldwall || corner, "sw", "shieldwalls with escape to the edge");
  words.require(!rules.shieldwall || is_on("swf"), "swf", "shieldwalls that close from the front");
  words.require(!rules.exit_fort || corner, "efe", "edge forts with escape to the edge");
  read_throne(words, rules);
  read_camps(words, rules);
  return rules;
}

std::string to_opentafl(const Rules& rules) {
  const auto yes_no = [](bool value) { return value ? 'y' : 'n'; };
  const bool corner = rules.escape == Rules::Escape::kCorner;
  const bool repeater_loses = rules.repetition == Rules::Repetition::kRepeaterLoses ||
                              rules.repetition == Rules::Repetition::kForbidden;
  char repetition = repeater_loses ? 'l' : 'd';
  if (outlasts_opentafl(rules)) repetition = 'i';
  const std::string name = describe(rules);
  return fmt::format(
      "dim:9 name:{} esc:{} surf:{} atkf:{} tfr:{} ka:{} ks:{} {}{}{}{}{} {}start:{}",
      name.find(' ') == std::string::npos ? name : "Tablut", corner ? 'c' : 'e',
      yes_no(rules.encirclement), yes_no(rules.first == Side::kBlack), repetition,
      "nahy"[static_cast<int>(rules.king_armed)], "swcm"[static_cast<int>(rules.king_capture)],
      rules.linnaean_capture ? "linc:y " : "", rules.shieldwall ? "sw:s " : "",
      rules.exit_fort ? "efe:y " : "", corner ? "" : "cor: ", throne_words(rules),
      camp_words(rules), to_string(rules.start));
}

Rules without_position(const Rules& rules) {
  const Board usual = usual_layout();
  if (rules.start == usual || rules.start.black.count() > usual.black.count() ||
      rules.start.guards.count() > usual.guards.count()) {
    return rules;
  }
  for (const Preset& preset : presets()) {
    Rules plain = rules;
    plain.start = preset.rules.start;
    plain.first = preset.rules.first;
    if (plain == preset.rules) return plain;
  }
  return rules;
}

}  // namespace tablut
