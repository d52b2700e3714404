#include "tools/web/importing.h"

#include <boost/algorithm/hex.hpp>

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

/// What a line has beside its own moves.
void add_notes(const RecordedLine& line, std::string& text) {
  for (const RecordedMove& recorded : line) {
    text += recorded.comment + '\n';
    for (const RecordedLine& variation : recorded.variations) {
      text += to_string(moves_of(variation));
      add_notes(variation, text);
    }
  }
}

/// The same game with other notes is another entry, and so is one whose entry has since been given
/// other moves.
std::pair<std::string, bool> id_and_whether_known(const KeptGame& game,
                                                  const Catalogue& catalogue) {
  const std::string origin = origin_of(game);
  std::string text = origin + game.record.comment + (game.review ? "reviewed" : "");
  add_notes(game.record.moves, text);
  for (;; text += '+') {
    const std::string id = fmt::format("imported-{}.otg", digest_text(text));
    const std::string* standing = catalogue.origin_at(id);
    if (standing == nullptr || *standing == origin) return {id, standing != nullptr};
  }
}

}  // namespace

KeptGame RepeatCounter::operator()(KeptGame game) {
  game.repeat = seen_[origin_of(game)]++;
  return game;
}

Import read_import(const Request& request, const Catalogue& catalogue) {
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
      const auto [id, is_known] = id_and_whether_known(game, catalogue);
      if (found.answer.is_null())
        found.answer = {{"first", id}, {"warnings", game.record.warnings}};
      if (!is_known) found.arrivals.emplace_back(id, std::move(game));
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
