#include "core/base/error.h"
#include "models/device.h"
#include "tools/experiments/balance/quick_measure.h"
#include "tools/python/interpreter.h"
#include "tools/python/network.h"
#include "tools/python/text.h"

namespace tablut::python {
namespace {

class QuietObserver final : public Observer {
 public:
  explicit QuietObserver(KeepGoing keep_going) : keep_going_(std::move(keep_going)) {}

  void announce(const std::string& /*line*/) override {}
  void show(const std::function<std::string()>& /*status*/) override {}
  Watcher watch(const RunDirectory& /*run*/, const SelfPlay& /*self_play*/,
                const Trainer& /*trainer*/) override {
    return [this](auto /*seconds_left*/) { return keep_going_(); };
  }
  [[nodiscard]] bool stopped() const override { return !keep_going_(); }

 private:
  KeepGoing keep_going_;
};

/// The JSON of `tablut balance`.
std::string balance(const SharedRules& rules, const SharedNetwork* network,
                    const nb::dict& settings, const std::filesystem::path& out, int threads,
                    const std::string& device) {
  MeasureOptions options;
  assign(settings_of(options), settings);
  const std::string name = network != nullptr ? network->name : shipped_for(rules.rules());
  TrainedNetwork trained;
  trained.stages[1] = network != nullptr ? *network->checkpoint : shipped_network(name).value();
  std::string answer;
  without_gil([&](const KeepGoing& keep_going) {
    QuietObserver observer(keep_going);
    try {
      QuickMeasure measure{.rules = rules.rules(),
                           .network = std::move(trained),
                           .model = name,
                           .options = options,
                           .directory = StudyDirectory(out, warn)};
      answer = json_line(
          measure_network(std::move(measure), warn, {find_device(device), threads, observer})
              .json());
    } catch (const std::runtime_error&) {
      // What stopped it is raised instead.
      if (keep_going()) throw;
    }
  });
  return answer;
}

}  // namespace

void bind_balance(nb::module_& module) {
  module.def("balance", balance, "rules"_a, "network"_a.none(), "settings"_a, "out"_a, "threads"_a,
             "device"_a);
}

}  // namespace tablut::python
