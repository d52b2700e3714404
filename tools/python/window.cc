#include <algorithm>
#include <limits>

#include "core/base/error.h"
#include "core/movement.h"
#include "core/symmetry.h"
#include "models/interface/policy_map.h"
#include "tools/python/arrays.h"
#include "tools/python/positions.h"
#include "training/data/shard.h"
#include "training/learner/replay_window.h"

namespace tablut::python {
namespace {

/// The replay window, which the GIL guards.
class Window {
 public:
  Window(SharedRules rules, double outcome_weight, std::int64_t newest)
      : rules_(std::move(rules)), window_(outcome_weight), newest_(newest) {}

  [[nodiscard]] SharedRules rules() const { return rules_; }
  [[nodiscard]] std::int64_t size() const { return window_.size(); }

  void add(const Shard& shard) {
    if (shard.rules != rules_.rules()) {
      throw InputError("its rules are {}, and the other shards' are {}", describe(shard.rules),
                       describe(rules_.rules()));
    }
    if (std::ranges::any_of(shard.games,
                            [&](const ShardGame& game) { return game.rules != shard.rules; }))
      throw InputError("its games have a mixture of rules, and a Replay holds one rule set");
    for (const ShardGame& game : shard.games) window_.add(game);
    window_.shrink_to(newest_, std::numeric_limits<std::size_t>::max());
  }

  /// The positions, their policies and their values.
  [[nodiscard]] std::tuple<Positions, Array<float>, Array<float>> draw(std::size_t count,
                                                                       std::uint64_t seed,
                                                                       std::uint64_t index,
                                                                       bool augment) const {
    if (size() == 0) throw InputError("there are no positions to draw from");
    Random random(mix(seed, index));
    const TrainingBatch batch = window_.draw(count, random);
    Positions positions{.rules = rules_, .situations = {}, .moves = {}};
    positions.moves.reserve(count);
    const auto policy = new_array<float>({count, kPolicySlots});
    const auto value = new_array<float>({count, 3});
    for (std::size_t row = 0; const Example& example : batch.examples) {
      const Symmetry turn(augment ? static_cast<int>(random_index(random, Symmetry::kCount)) : 0);
      Position& position = positions.situations.emplace_back(example.situation).position;
      position = turn(position);
      positions.moves.push_back(generate_moves(rules_.variant(), position));
      for (const auto& [move, share] : batch.policy(example))
        policy.data()[row * kPolicySlots + policy_slot(turn(move))] = share;
      const auto [white, draw, black] = example.value;
      std::ranges::copy(std::array{white, draw, black}, value.data() + 3 * row++);
    }
    return {std::move(positions), policy, value};
  }

 private:
  SharedRules rules_;
  ReplayWindow window_;
  std::int64_t newest_;
};

}  // namespace

void bind_window(nb::module_& module) {
  nb::class_<Window>(module, "Window")
      .def(nb::init<SharedRules, double, std::int64_t>(), "rules"_a, "outcome_weight"_a, "newest"_a)
      .def_prop_ro("rules", &Window::rules)
      .def("__len__", &Window::size)
      .def("add", &Window::add, "shard"_a)
      .def("draw", &Window::draw, "count"_a, "seed"_a, "index"_a, "augment"_a);
}

}  // namespace tablut::python
