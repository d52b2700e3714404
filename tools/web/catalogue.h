#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "tools/engine/collection/game_set.h"
#include "tools/web/kept_game.h"

namespace tablut {

/// The games that were played, or those and the main lines that were only looked at.
enum class Lines : std::uint8_t { kPlayed, kAll };

/// What the list of games, the openings and the puzzles need of a library, in little memory. Copies
/// of a game count once in the last two.
class Catalogue {
 public:
  /// It stands between a file's name and the number of one of its games. No name can hold it.
  static constexpr char kGameMark = '/';

  /// `modified` is in milliseconds. A game that `is_own` hides any older copy in someone's file.
  void put(const std::string& id, const KeptGame& game, std::int64_t modified, bool is_own);
  void put_fault(const std::string& id, std::string_view fault, std::int64_t modified);
  /// The entry of that id, or all those of that file.
  void remove(const std::string& name);

  /// Null if there is no such entry, and empty if it has a fault.
  [[nodiscard]] const std::string* origin_at(const std::string& id) const;
  [[nodiscard]] int repeat_at(const std::string& id) const;

  /// The text of a JSON array, with a `Listed` for each entry, the last to be changed first.
  [[nodiscard]] std::string listing() const;
  std::shared_ptr<const GameSet> games(Lines lines);

 private:
  struct Card {
    std::string listed;
    std::int64_t modified;
    // NOLINTBEGIN(*-redundant-member-init): one with a fault leaves them out.
    std::string origin{};
    int repeat = 0;
    bool is_own = false;
    bool was_played = false;
    Rules rules{};
    BareGame line{};
    // NOLINTEND(*-redundant-member-init)
  };

  [[nodiscard]] std::vector<const Card*> newest_first() const;

  std::map<std::string, Card> cards_;
  /// By Lines, until the next change.
  std::array<std::shared_ptr<const GameSet>, 2> games_;
};

}  // namespace tablut
