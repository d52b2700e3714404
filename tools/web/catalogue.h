#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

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

  /// `modified` is in milliseconds. A game that `is_own` is listed in place of a copy in someone's
  /// file, if it has all the notes of that.
  void put(const std::string& id, const KeptGame& game, std::int64_t modified, bool is_own);
  void put_fault(const std::string& id, std::string_view fault, std::int64_t modified);
  /// The entry of that id, or all those of that file.
  void remove(const std::string& name);

  [[nodiscard]] bool has(const std::string& id) const { return cards_.contains(id); }
  /// The id of an entry that is this game, with all its notes. Null if there is none.
  const std::string* holder_of(const KeptGame& game);
  [[nodiscard]] int repeat_at(const std::string& id) const;

  /// The text of a JSON array, with a `Listed` for each entry, the last to be changed first. One
  /// that is as it was at an earlier `serial` is only its id.
  std::string listing(std::int64_t serial = 0);
  /// It grows with each change, and from one start of the program to the next.
  [[nodiscard]] std::int64_t serial() const { return serial_; }
  std::shared_ptr<const GameSet> games(Lines lines);

 private:
  struct Card {
    std::string listed;
    std::int64_t modified;
    std::int64_t serial;
    // NOLINTBEGIN(*-redundant-member-init): one with a fault leaves them out.
    std::string origin{};
    int repeat = 0;
    bool is_own = false;
    bool was_played = false;
    Rules rules{};
    BareGame line{};
    std::vector<std::uint64_t> notes{};
    // NOLINTEND(*-redundant-member-init)
  };

  [[nodiscard]] std::vector<const Card*> newest_first() const;
  /// One of the library's own, if any will do.
  const Card* holder_of(const std::string& origin, const std::vector<std::uint64_t>& notes);
  void note_change();

  std::map<std::string, Card> cards_;
  std::int64_t serial_ =
      std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
  // These two last until the next change.
  std::unordered_multimap<std::string_view, const Card*> by_origin_;
  std::array<std::shared_ptr<const GameSet>, 2> games_;
};

}  // namespace tablut
