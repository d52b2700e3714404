#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/settings.h"
#include "core/position.h"

namespace tablut {

/// The layout that nearly every preset starts from.
Board usual_layout();

/// A rule set, as `docs/rules.md` describes it. The defaults are `brainking`.
struct Rules {
  enum class Escape : std::uint8_t { kEdge, kCorner };
  enum class KingArmed : std::uint8_t { kNo, kAnvil, kHammer, kYes };
  enum class KingCapture : std::uint8_t { kFour, kTwo, kTwoOffThrone, kFourWithEdge };
  enum class ThroneStop : std::uint8_t { kNobody, kKing };
  enum class ThroneHostile : std::uint8_t { kNever, kEmpty, kAlways, kEmptyToBlack };
  enum class ThroneCrossers : std::uint8_t { kAll, kWhite, kKing };
  enum class Repetition : std::uint8_t {
    kDraw,
    kWhiteLoses,
    kBlackLoses,
    kRepeaterLoses,
    kForbidden
  };
  enum class PlyLimit : std::uint8_t { kDraw, kWhiteLoses };
  enum class NoMoves : std::uint8_t { kLoses, kDraw };

  Board start = usual_layout();
  Side first = Side::kWhite;
  Escape escape = Escape::kEdge;
  KingArmed king_armed = KingArmed::kNo;
  KingCapture king_capture = KingCapture::kFour;
  bool throne = true;
  ThroneStop throne_stop = ThroneStop::kNobody;
  bool throne_cross = true;
  ThroneHostile throne_hostile = ThroneHostile::kNever;
  bool linnaean_capture = false;
  bool camps = false;
  bool encirclement = false;
  int repetition_count = 3;
  Repetition repetition = Repetition::kDraw;
  int max_plies = 0;
  ThroneCrossers throne_crossers = ThroneCrossers::kAll;
  bool camps_capture = true;
  PlyLimit ply_limit = PlyLimit::kDraw;
  int max_quiet_plies = 0;
  NoMoves no_moves = NoMoves::kLoses;
  bool shieldwall = false;
  bool exit_fort = false;

  /// Whether White must win within `max_plies`.
  [[nodiscard]] bool has_deadline() const {
    return max_plies > 0 && ply_limit == PlyLimit::kWhiteLoses;
  }

  /// Whether they differ at most in who begins, which is all one to a judge of positions.
  [[nodiscard]] bool plays_like(Rules other) const {
    other.first = first;
    return other == *this;
  }

  void declare(Settings& settings);
  bool operator==(const Rules&) const = default;
};

struct Preset {
  std::string name;
  std::string summary;  ///< A sentence on who plays it.
  Rules rules;
};

/// The rule sets that have names.
const std::vector<Preset>& presets();

/// The preset that differs in the fewest keys.
const Preset& nearest_preset(const Rules& rules);

/// Reads a preset by its name, a description as `describe` gives it, or a TOML file.
Rules load_rules(const std::string& name_or_path);

/// The nearest preset's name and what differs from it: "brainking with king_armed=yes".
std::string describe(const Rules& rules);

/// The reverse of `describe`: "ashton", or "brainking with king_armed=yes, first=black".
/// It opens no file. Throws InputError naming the key.
Rules parse_description(std::string_view text);

}  // namespace tablut
