#include "training/data/shard.h"

#include "core/base/counted.h"
#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/wording.h"
#include "tools/python/bindings.h"
#include "tools/python/game.h"

namespace tablut::python {
namespace {

constexpr const char* kShardDoc = R"(Self-play games, with what their searches found.

`Shard(path)` reads and checks a file. It is a sequence of Games, and `Replay` trains on it.)";

Tally tally_of(const Shard& shard) {
  Tally tally;
  for (const ShardGame& game : shard.games) tally.add(game);
  return tally;
}

OwnedGame game_in(const Shard& shard, std::int64_t index) {
  const std::int64_t size = std::ssize(shard.games);
  if (index >= size || index < -size)
    throw nb::index_error(fmt::format("there is no game {} in a shard of {}", index, size).c_str());
  const ShardGame& game = shard.games[(index + size) % size];
  OwnedGame owned{SharedRules(game.rules)};
  for (const Move move : game.moves) owned.game.play(move);
  return owned;
}

template <auto kPart>
std::vector<std::string_view> endings(const Shard& shard) {
  std::vector<std::string_view> names;
  names.reserve(shard.games.size());
  for (const ShardGame& game : shard.games) names.push_back(name_of(game.outcome.*kPart));
  return names;
}

void save(const Shard& shard, const std::filesystem::path& path) {
  std::int64_t plies = 0;
  for (const ShardGame& game : shard.games) plies += std::ssize(game.moves);
  if (plies > kMaxShardPlies) {
    throw InputError("a file holds {} plies, and these games have {}: save a slice at a time",
                     with_commas(kMaxShardPlies), with_commas(plies));
  }
  require_new_file(path);
  write_shard(path, shard);
}

Shard slice_of(const Shard& shard, const nb::slice& slice) {
  const auto [start, stop, step, count] = slice.compute(shard.games.size());
  Shard part{.rules = shard.rules, .games = {}};
  for (std::int64_t index = start; part.games.size() < count; index += step)
    part.games.push_back(shard.games[index]);
  return part;
}

}  // namespace

void bind_shard(nb::module_& module) {
  nb::class_<Shard>(module, "Shard", kShardDoc)
      .def(
          "__init__",
          [](Shard* self, const std::filesystem::path& path) {
            new (self) Shard(read_shard(path));
          },
          "path"_a)
      .def_prop_ro("rules", [](const Shard& self) { return SharedRules(self.rules); })
      .def_prop_ro(
          "positions", [](const Shard& self) { return tally_of(self).positions; },
          "How many were searched. Each is one to train on.")
      .def_prop_ro("results", endings<&Outcome::result>,
                   "Each game's: 'white', 'draw' or 'black'. One that was cut off is a draw.")
      .def_prop_ro("reasons", endings<&Outcome::reason>,
                   "Why each ended. It is 'ply-limit' or 'fort' for one that was cut off.")
      .def("save", save, "path"_a, "Writes a new file. In a run's `shards/`, it is trained on.")
      .def("__len__", [](const Shard& self) { return self.games.size(); })
      .def("__getitem__", game_in)
      .def("__getitem__", slice_of)
      .def(
          "__iter__", [](nb::handle self) { return nb::steal(PySeqIter_New(self.ptr())); },
          nb::sig("def __iter__(self) -> collections.abc.Iterator[Game]"))
      .def("__repr__", [](const Shard& self) {
        const Tally tally = tally_of(self);
        return fmt::format("<Shard of {}: {}, {}; {}>", describe(self.rules),
                           counted(tally.games, "game"), counted(tally.positions, "position"),
                           describe(tally));
      });
}

}  // namespace tablut::python
