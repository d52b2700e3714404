#include "tools/web/importing.h"

#include <boost/algorithm/hex.hpp>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "tools/records/rules_choice.h"

namespace tablut {
namespace {

std::string imported_text(const Request& request) {
  if (request.find("bytes") == nullptr) return decoded(request.text("text"));
  const std::string hex = request.text("bytes");
  if (hex.size() % 2 != 0 || hex.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw InputError("bytes must be pairs of hexadecimal digits");
  const std::string bytes = boost::algorithm::unhex(hex);
  if (bytes.starts_with("\x89HDF"))
    throw InputError("a shard opens with 'tablut serve SHARD --game N'");
  return decoded(bytes);
}

std::string free_id(const KeptGame& game, const Catalogue& catalogue) {
  for (std::string text = fmt::format("{} {}", origin_of(game), fmt::join(game.notes, " "));;
       text += '+') {
    std::string id = fmt::format("imported-{}.otg", digest_text(text));
    if (!catalogue.has(id)) return id;
  }
}

}  // namespace

KeptGame RepeatCounter::operator()(KeptGame game) {
  game.repeat = seen_[origin_of(game)]++;
  return game;
}

Import read_import(const Request& request, Catalogue& catalogue) {
  const GameFile file = GameFile::from_text(imported_text(request));
  if (file.size() > kMostImportedGames) {
    throw InputError("it has {} games, and the limit is {}; 'tablut serve --games FILE' has none",
                     file.size(), kMostImportedGames);
  }
  RulesChoice choice{.usual = request.rules()};
  if (request.find("chosen") != nullptr) choice.unnamed = parse_description(request.text("chosen"));
  Import found;
  RepeatCounter counted;
  std::vector<std::string> choices;
  std::vector<std::string> faults;
  for (std::size_t number = 1; number <= file.size(); ++number) {
    try {
      const RecordedGame record = file.game(number);
      for (const std::string& name : choice.open_choices(record)) {
        if (std::ranges::count(choices, name) == 0) choices.push_back(name);
      }
      if (!choices.empty()) continue;
      KeptGame game = counted(kept_game(choice.applied_to(record, file.place_of(number))));
      const std::string* const holder = catalogue.holder_of(game);
      const std::string id = holder != nullptr ? *holder : free_id(game, catalogue);
      if (found.answer.is_null())
        found.answer = {{"first", id}, {"warnings", game.record.warnings}};
      if (holder == nullptr) found.arrivals.emplace_back(id, std::move(game));
    } catch (const InputError& error) {
      faults.emplace_back(error.what());
    }
  }
  if (!choices.empty()) return {{{"choices", choices}}, {}};
  if (found.answer.is_null()) throw InputError("{}", faults.front());
  found.answer["games"] = file.size() - faults.size();
  found.answer["known"] = file.size() - faults.size() - found.arrivals.size();
  if (!faults.empty()) {
    found.answer["warnings"].push_back(
        fmt::format("{} of its {} games could not be read, such as {}", faults.size(), file.size(),
                    faults.front()));
  }
  return found;
}

Json arrival_json(const std::string& id, const KeptGame& game) {
  Json entry = kept_json(game);
  entry["id"] = id;
  entry["revision"] = "import:1";
  return entry;
}

}  // namespace tablut
