#include "models/table/family.h"

#include <fmt/format.h>

#include <mutex>
#include <utility>

#include "core/base/counted.h"
#include "models/table/cpu_learner.h"
#include "models/table/growth.h"
#include "models/table/search_network.h"

namespace tablut::table {
namespace {

class TableEvaluator final : public NetworkEvaluator {
 public:
  TableEvaluator(const Variant& variant, const Weights& weights)
      : variant_(variant), network_(std::make_shared<const SearchNetwork>(variant_, weights)) {}

  void evaluate(Batch batch) override {
    const std::shared_ptr<const SearchNetwork> network = [&] {
      const std::scoped_lock lock(mutex_);
      return network_;
    }();
    for (Query* query : batch) network->answer(*query);
  }

  [[nodiscard]] std::size_t good_batch() const override { return 2; }

  void load(const Weights& weights) override {
    auto network = std::make_shared<const SearchNetwork>(variant_, weights);
    const std::scoped_lock lock(mutex_);
    network_ = std::move(network);
  }

 private:
  const Variant& variant_;
  std::mutex mutex_;
  std::shared_ptr<const SearchNetwork> network_;
};

std::string describe(const Architecture& architecture) {
  const Shape shape(architecture);
  return fmt::format("{}tables and {} of width {}", shape.detail == Detail::kFine ? "fine " : "",
                     counted(shape.layers, "layer"), shape.width);
}

std::unique_ptr<NetworkEvaluator> make_evaluator(const Variant& variant, const Weights& weights,
                                                 Device /*device*/) {
  return std::make_unique<TableEvaluator>(variant, weights);
}

}  // namespace

Family family() {
  return {
      .name = "table",
      .sizes = {{"width", 32, {16, kMaxWidth}, 16, "Numbers for each square, a multiple of 16."},
                {"layers", 2, {1, kMaxLayers}, 1, "Layers after the tables."},
                {"detail",
                 1,
                 {1, 2},
                 1,
                 "2 for tables of finer patterns, which pay only in long runs.",
                 false}},
      .describe = describe,
      .tensor_specs = tensor_specs,
      .make_evaluator = make_evaluator,
      .make_cpu_learner = make_cpu_learner,
      .is_told_the_rules = true,
      .inherit = inherit};
}

}  // namespace tablut::table
