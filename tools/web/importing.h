#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "tools/engine/request.h"
#include "tools/records/reader.h"
#include "tools/web/catalogue.h"

// From a file of games to entries of the library.
namespace tablut {

inline constexpr std::size_t kMaxImportBytes = 16 << 20;
inline constexpr std::size_t kMostImportedGames = 20'000;

/// Gives the games of one file, in its order, their `repeat`.
class RepeatCounter {
 public:
  KeptGame operator()(KeptGame game);

 private:
  std::map<std::string, int> seen_;
};

struct Import {
  /// The id of the `first` game, the number of `games`, how many of them were `known`, and
  /// `warnings`. If the user must first say what rules they have, it is only the `choices` for a
  /// request's `chosen`.
  Json answer;
  /// Those that the library lacks, each with an id that is free.
  std::vector<std::pair<std::string, KeptGame>> arrivals;
};

/// Reads a request's `text`, or a file's `bytes` in hexadecimal. Throws InputError if no game in it
/// is good.
Import read_import(const Request& request, Catalogue& catalogue);

/// The entry to store for one of its arrivals.
Json arrival_json(const std::string& id, const KeptGame& game);

}  // namespace tablut
