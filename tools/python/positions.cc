#include "tools/python/positions.h"

#include "core/base/error.h"
#include "core/notation.h"
#include "core/wording.h"
#include "models/exchange/inputs.h"
#include "models/interface/policy_map.h"
#include "tools/python/arrays.h"
#include "tools/python/game.h"

namespace tablut::python {
namespace {

constexpr const char* kPositionsDoc =
    R"(Positions under one rule set, as an evaluator is given them.

`Positions(games)` has each game's last position. Each array is made anew when it is read,
and has the positions on its first axis.)";

/// `write` fills in the zeros of one position, by its index.
template <typename Number>
Array<Number> rows_of(const Positions& positions, std::vector<std::size_t> shape,
                      const std::function<void(std::size_t, Number*)>& write) {
  const std::size_t count = positions.situations.size();
  shape.insert(shape.begin(), count);
  const Array<Number> array = new_array<Number>(shape);
  // Getting the GIL back from a busy thread can take as long as thousands of positions do.
  std::optional<nb::gil_scoped_release> released;
  if (count >= 1024) released.emplace();
  for (std::size_t row = 0; row < count; ++row) write(row, array.data() + row * array.stride(0));
  released.reset();
  return array;
}

/// A property whose rows `write` makes from the variant and a situation.
template <typename Number>
void add_array(nb::class_<Positions>& type, const char* name, const std::vector<std::size_t>& shape,
               void (*write)(const Variant&, const Situation&, Number*), const char* doc) {
  type.def_prop_ro(
      name,
      [shape, write](const Positions& self) {
        return rows_of<Number>(self, shape, [&](std::size_t row, Number* numbers) {
          write(self.rules.variant(), self.situations[row], numbers);
        });
      },
      nb::rv_policy::move, doc);
}

template <table::Detail kDetail>
void add_features(nb::class_<Positions>& type, const char* doc) {
  add_array<std::int32_t>(
      type, features_name(kDetail), {kFeatureChannels, kBoardSize, kBoardSize},
      [](const Variant& variant, const Situation& one, std::int32_t* out) {
        write_features(variant, one, kDetail, out);
      },
      doc);
}

Array<bool> legal_of(const Positions& self) {
  return rows_of<bool>(self, {kPolicySlots}, [&](std::size_t row, bool* slots) {
    for (const Move move : self.moves[row]) slots[policy_slot(move)] = true;
  });
}

Positions positions_of(const std::vector<OwnedGame>& games) {
  Positions positions{.rules = common_rules(games), .situations = {}, .moves = {}};
  for (const OwnedGame& owned : games) {
    positions.situations.push_back(Situation::of(owned.game));
    positions.moves.push_back(owned.game.legal_moves());
  }
  return positions;
}

int move_index(const std::string& name) {
  const Move move = move_from(name);
  const bool along_rank = rank_of(move.from()) == rank_of(move.to());
  if (along_rank == runs_along_file(move))
    throw InputError("{} is no move along a rank or a file", to_string(move));
  return policy_slot(move);
}

}  // namespace

Move move_in_slot(int slot) {
  const int line = slot / kSquareCount % kBoardSize;
  const int from = slot / kBoardSize % kBoardSize;
  const int to = slot % kBoardSize;
  if (slot < 0 || slot >= kPolicySlots || from == to)
    throw InputError("{} is no move's index", slot);
  return slot < kPolicySlots / 2 ? Move(square_at(from, line), square_at(to, line))
                                 : Move(square_at(line, from), square_at(line, to));
}

void bind_positions(nb::module_& module) {
  nb::class_<Positions> type(module, "Positions", kPositionsDoc);
  type.def(
          "__init__",
          [](Positions* self, const std::vector<OwnedGame>& games) {
            new (self) Positions(positions_of(games));
          },
          "games"_a)
      .def("__len__", [](const Positions& self) { return self.situations.size(); })
      .def_prop_ro("rules", [](const Positions& self) { return self.rules; })
      .def_prop_ro("legal", legal_of, nb::rv_policy::move,
                   "[N, 1458]: the moves to judge. A search leaves out some that lose at once.")
      .def("__repr__", [](const Positions& self) {
        return fmt::format("<Positions: {} of {}>", with_commas(std::ssize(self.situations)),
                           describe(self.rules.rules()));
      });
  add_array<std::int8_t>(
      type, "boards", {kBoardSize, kBoardSize},
      [](const Variant&, const Situation& one, std::int8_t* out) {
        write_board(one.position, out);
      },
      "[N, 9, 9], as `Game.board`.");
  add_array<std::int8_t>(
      type, "movers", {},
      [](const Variant&, const Situation& one, std::int8_t* out) {
        *out = static_cast<std::int8_t>(one.position.mover);
      },
      "[N]: 0 if White moves, and 1 if Black does.");
  add_array<bool>(
      type, "repeated", {},
      [](const Variant&, const Situation& one, bool* out) { *out = one.repeated; },
      "[N]: whether the position has stood before.");
  add_array<std::int32_t>(
      type, "quiet_plies", {},
      [](const Variant&, const Situation& one, std::int32_t* out) { *out = one.quiet_plies; },
      "[N]: the plies since the last capture.");
  add_array<std::int32_t>(
      type, "plies", {},
      [](const Variant&, const Situation& one, std::int32_t* out) { *out = one.plies; },
      "[N]: the plies since the start.");
  add_array<std::int32_t>(type, "limits", {table::kLimitLookups}, write_limits,
                          "[N, 2]: a table network's second input, under rules with a limit.");
  add_array<float>(type, "planes", {kPlaneCount, kBoardSize, kBoardSize}, write_planes,
                   "[N, 16, 9, 9]: a conv network's input, of zeros and ones.");
  add_features<table::Detail::kCoarse>(type, "[N, 14, 9, 9]: a table network's input.");
  add_features<table::Detail::kFine>(type, "[N, 14, 9, 9]: that of one with fine tables.");

  module.attr("POLICY_SIZE") = kPolicySlots;
  module.def("move_index", move_index, "move"_a, "A move's place in a policy.");
  module.def(
      "move_name", [](int index) { return to_string(move_in_slot(index)); }, "index"_a,
      "The move at a place in a policy.");
}

}  // namespace tablut::python
