#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/base/text.h"
#include "core/wording.h"
#include "tools/python/game.h"
#include "tools/python/interpreter.h"
#include "tools/python/text.h"
#include "tools/records/reader.h"
#include "tools/records/rules_choice.h"
#include "tools/records/writer.h"

namespace tablut::python {
namespace {

using Tags = std::map<std::string, std::string>;
/// A game stands for its bare record.
using Writable = std::variant<RecordedGame, OwnedGame>;

constexpr const char* kRecordDoc = R"(A game as a file tells it, with its tags and comments.

Its variations are kept for writing. `Record(game, {"defenders": "Ada"})` makes one.)";

OwnedGame main_line(const RecordedGame& record) {
  OwnedGame owned{SharedRules(record.rules.value())};
  owned.game = replay(record, owned.rules.variant());
  return owned;
}

std::vector<RecordedGame> records_in(const GameFile& file,
                                     const std::optional<RulesArgument>& rules) {
  const RulesChoice choice{.given =
                               rules ? std::optional(rules_from(*rules).rules()) : std::nullopt};
  std::vector<RecordedGame> records;
  for (std::size_t number = 1; number <= file.size(); ++number) {
    const std::string place = file.place_of(number).empty() ? "the text" : file.place_of(number);
    try {
      records.push_back(choice.applied_to(file.game(number), place));
    } catch (const UndecidedRules& error) {
      throw InputError("{}, which is `rules=` in Python", error.what());
    }
    for (const std::string& line : records.back().warnings)
      warn(fmt::format("{}: {}", place, line));
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
  }
  return records;
}

const GameWriter& writer_named(const std::string& format) {
  const auto writer = std::ranges::find(kGameWriters, lower_case(format), &GameWriter::name);
  if (writer == kGameWriters.end())
    throw InputError("the format {} is not moves, otg or pgn", excerpt(format));
  return *writer;
}

std::string written(const std::vector<Writable>& games, const GameWriter& writer) {
  if (games.empty()) throw InputError("there are no games");
  std::vector<RecordedGame> records;
  for (const Writable& one : games) {
    const auto* const owned = std::get_if<OwnedGame>(&one);
    records.push_back(owned != nullptr ? record_of(owned->game) : std::get<RecordedGame>(one));
  }
  return games_text(writer, records, warn);
}

void bind_record(nb::module_& module) {
  using Self = const RecordedGame&;
  nb::class_<RecordedGame>(module, "Record", kRecordDoc)
      .def(
          "__init__",
          [](RecordedGame* self, const OwnedGame& owned, const Tags& tags) {
            RecordedGame record = record_of(owned.game);
            for (const auto& [name, value] : tags) add_tag(record, name, value);
            new (self) RecordedGame(std::move(record));
          },
          "game"_a, "tags"_a = Tags())
      .def_prop_ro("game", main_line, "The main line, as a new Game.")
      .def_prop_ro(
          "white", [](Self self) { return text_of(tag_of(self, kWhiteTag)); },
          "The player's name, which may be empty.")
      .def_prop_ro(
          "black", [](Self self) { return text_of(tag_of(self, kBlackTag)); },
          "The player's name, which may be empty.")
      .def_prop_ro(
          "tags",
          [](Self self) {
            nb::typed<nb::dict, nb::str, nb::str> tags;
            for (const auto& tag : self.tags)
              tags[text_of(tag.first)] = text_of(tag_of(self, tag.first));
            return tags;
          },
          "By OpenTafl's names, such as 'event' and 'attackers'.")
      .def_prop_ro(
          "comments",
          [](Self self) {
            std::vector<nb::str> comments{text_of(self.comment)};
            for (const RecordedMove& move : self.moves) comments.push_back(text_of(move.comment));
            return comments;
          },
          "One for each position of the main line, from the start.")
      .def_prop_ro(
          "result",
          [](Self self) {
            return self.result ? std::optional(name_of(*self.result)) : std::nullopt;
          },
          "'white', 'draw', 'black' or None. Unlike the game's, it counts a resignation.")
      .def_prop_ro(
          "reason",
          [](Self self) {
            const std::string_view reason = reason_of(self, main_line(self).game);
            return reason.empty() ? std::nullopt : std::optional(reason);
          },
          "Why it ended, as in 'escape' or 'time', or None.")
      .def(
          "to_text",
          [](Self self, const std::string& format) {
            return text_of(written({self}, writer_named(format)));
          },
          "format"_a = "pgn", "As a file of 'moves', 'otg' or 'pgn' would hold it.")
      .def("__repr__", [](Self self) {
        const OwnedGame owned = main_line(self);
        return fmt::format(
            "<Record of {}, {}: {}>", describe(*self.rules),
            plies_text(static_cast<int>(self.moves.size())),
            self.result ? describe(*self.result, reason_of(self, owned.game)) : "no result");
      });
}

}  // namespace

void bind_records(nb::module_& module) {
  bind_record(module);
  module.def(
      "read_games",
      [](const std::filesystem::path& path, const std::optional<RulesArgument>& rules) {
        return records_in(GameFile::from_path(path), rules);
      },
      "path"_a, "rules"_a = nb::none(),
      R"(Reads and checks every game of a game file of any kind, or of a shard.

`rules` replaces those that the file states. Where neither gives any, a game is refused unless its
moves, capture marks and result leave only presets that agree on it.)");
  module.def(
      "parse_games",
      [](const std::variant<nb::bytes, std::string>& text,
         const std::optional<RulesArgument>& rules) {
        const auto* const bytes = std::get_if<nb::bytes>(&text);
        return records_in(GameFile::from_text(decoded(
                              bytes != nullptr ? std::string_view(bytes->c_str(), bytes->size())
                                               : std::get<std::string>(text))),
                          rules);
      },
      "text"_a, "rules"_a = nb::none(), "The same as `read_games`, for a file's bytes or text.");
  module.def(
      "write_games",
      [](const std::filesystem::path& path, const std::vector<Writable>& games) {
        require_new_file(path);
        publish_text(path, written(games, writer_for(path, "moves")));
      },
      "path"_a, "games"_a,
      "Writes a new file: `.pgn`, `.otg`, or under any other name, move lists.");
}

}  // namespace tablut::python
