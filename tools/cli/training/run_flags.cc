#include "tools/cli/training/run_flags.h"

#include <fmt/format.h>

#include <filesystem>

#include "core/base/counted.h"
#include "tools/cli/status_lines.h"
#include "training/distil.h"

namespace tablut {

void BudgetFlags::declare(CLI::App& app) {
  CLI::Option* const time =
      app.add_option("--minutes", minutes, "How long to work, in place of the config's budget")
          ->type_name("FLOAT");
  app.add_option("--positions", positions, "Work until self-play has made this many instead")
      ->type_name("INT")
      ->check([](const std::string& text) { return text == "0" ? "it must be above 0" : ""; })
      ->excludes(time);
}

void BudgetFlags::add_to(RunRequest& request) const {
  if (minutes) request.assignments.push_back("minutes=" + *minutes);
  if (given()) request.assignments.push_back("positions=" + positions.value_or("0"));
}

void RunFlags::declare(CLI::App& app, bool creates) {
  app.add_option("--dir", path, "The run directory")
      ->type_name("DIR")
      ->required()
      ->check([](const std::string& text) { return text.empty() ? "the name is empty" : ""; });
  if (creates) {
    app.add_option("--config", config, preset_help("training"))->type_name("NAME|FILE");
    app.add_option("--from", from,
                   "A checkpoint or run that a new run starts from, or if it differs, distils")
        ->type_name("MODEL");
  }
  budget.declare(app);
  rules.declare(app);
  compute.declare(app);
  declare_json_flag(app, json);
}

CLI::Option* declare_out_option(CLI::App& app, std::string& out) {
  return app
      .add_option("--out", out, "The folder for the work and the report; the same one resumes")
      ->type_name("DIR")
      ->required()
      ->check([](const std::string& text) {
        if (text.empty()) return "the name is empty";
        return std::filesystem::is_regular_file(text) ? "it is a file" : "";
      });
}

RunRequest run_request(const RulesFlags& rules, const ComputeFlags& compute) {
  RunRequest request;
  request.usual_family = compute.usual_family();
  std::vector<std::string>& assignments = request.assignments;
  if (rules.rules) assignments.push_back("rules=" + *rules.rules);
  assignments.insert(assignments.end(), rules.assignments.begin(), rules.assignments.end());
  if (compute.seed) assignments.push_back(fmt::format("seed={}", *compute.seed));
  return request;
}

RunDirectory RunFlags::directory() const { return RunDirectory(path, warn); }

RunRequest RunFlags::request() const {
  RunRequest request = run_request(rules, compute);
  request.config = config;
  request.from = from;
  budget.add_to(request);
  return request;
}

RunConfig RunFlags::open(Device device) const {
  if (!directory().has_checkpoint()) {
    return open_run(directory(), request(), [&](const Weights& teacher, const RunConfig& pupil) {
      fmt::print(stderr, "Distilling {} into {}, over {}.\n", *from, describe(pupil.network),
                 counted(pupil.training.distil_positions, "position"));
      return distil(teacher, pupil, device, compute.threads);
    });
  }
  const RunConfig resolved = open_run(directory(), request());
  if (from) fmt::print(stderr, "note: {} has its own network by now, so --from is ignored\n", path);
  for (const std::string& note : notes_on_changes(directory(), resolved))
    fmt::print(stderr, "note: {}\n", note);
  return resolved;
}

}  // namespace tablut
