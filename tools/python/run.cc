#include "core/base/json.h"
#include "tools/experiments/runs/run_rater.h"
#include "tools/python/bindings.h"
#include "tools/python/interpreter.h"
#include "training/config/run_setup.h"
#include "training/data/metrics.h"

namespace tablut::python {
namespace {

using Columns = std::map<std::string, std::vector<double>>;

RunConfig config_of(const RunDirectory& run) {
  run.require_checkpoint();
  return plan_run(run, {}).config;
}

/// A column for each number of a row, named by its JSON pointer. With no rows, they are empty.
template <typename Row>
Columns columns_of(const std::vector<Row>& rows, Json (*row_json)(const Row&)) {
  Columns columns;
  const Json blank = row_json({}).flatten();
  for (const auto& entry : blank.items()) columns[entry.key()] = {};
  for (const Row& row : rows) {
    const Json numbers = row_json(row).flatten();
    for (auto& [key, column] : columns) column.push_back(numbers.at(key));
  }
  return columns;
}

Json report_row(const TrainingReport& report) {
  constexpr double kNone = std::numeric_limits<double>::quiet_NaN();
  Json row = report;
  row["validation"] = report.validation.value_or(Losses{kNone, kNone, kNone, kNone});
  return row;
}

Json rating_row(const Rating& rating) {
  return {{"steps", rating.player},        {"elo", rating.elo},
          {"low", rating.interval[0]},     {"high", rating.interval[1]},
          {"white_elo", rating.white_elo}, {"black_elo", rating.black_elo}};
}

}  // namespace

void bind_run(nb::module_& module) {
  using Self = const RunDirectory&;
  nb::class_<RunDirectory>(module, "RunDirectory")
      .def(
          "__init__",
          [](RunDirectory* self, const std::filesystem::path& path) {
            RunDirectory run(path, warn);
            run.require_checkpoint();
            new (self) RunDirectory(std::move(run));
          },
          "path"_a)
      .def("config", [](Self self) { return to_toml(config_of(self)); })
      .def("checkpoint_steps", &RunDirectory::checkpoint_steps)
      .def("checkpoint", &RunDirectory::checkpoint, "steps"_a)
      .def("shards", &RunDirectory::shards)
      .def("metrics",
           [](Self self) { return columns_of(read_metrics(self.metrics()), report_row); })
      .def("ratings", [](Self self) {
        return columns_of(RunRater(self, config_of(self), Device(), 1).table().ratings, rating_row);
      });
}

}  // namespace tablut::python
