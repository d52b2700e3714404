#include <fmt/format.h>

#include <cmath>

#include "core/base/counted.h"
#include "core/base/json.h"
#include "core/wording.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/commands.h"
#include "training/cluster/census.h"

namespace tablut {
namespace {

std::string whole(double rate) { return with_commas(std::llround(rate)); }

double sum_over_workers(const Census& census, double WorkerNews::* rate) {
  double sum = 0;
  for (const Status<WorkerNews>& worker : census.workers) sum += worker.news.*rate;
  return sum;
}

std::string_view trainer_state(const Census& census) {
  if (!census.trainer) return "absent";
  const TrainerState state = census.trainer->news.state;
  if (census.trainer_alive || state == TrainerState::kFinished)
    return kTrainerStateNames[static_cast<std::size_t>(state)];
  return census.trainer->left ? "stopped" : "lost";
}

std::string trainer_words(const Census& census) {
  if (!census.trainer) return "none has started";
  const std::string who = census.trainer->process.describe();
  const TrainerNews& news = census.trainer->news;
  if (!census.trainer_alive || news.state == TrainerState::kFinished)
    return fmt::format("{} at step {} ({})", trainer_state(census), with_commas(news.steps), who);
  if (news.state == TrainerState::kLoading) return fmt::format("loading its window ({})", who);
  const std::string work =
      news.state == TrainerState::kWaiting
          ? fmt::format("waiting for {} more positions{}", with_commas(news.positions_wanted),
                        census.workers.empty() ? ", and no worker is alive" : "")
          : fmt::format("training, {} positions behind", with_commas(news.lead));
  return fmt::format("{}\n            step {}, {:.1f} steps/s{} ({}, {})", work,
                     with_commas(news.steps), news.steps_per_second,
                     news.follows ? ", " + clock_text(news.seconds_left) + " left" : "", who,
                     news.device);
}

void print_census(const Census& census) {
  if (census.is_run) {
    fmt::print("trainer     {}\nworkers     {} alive", trainer_words(census),
               census.workers.size());
    if (!census.workers.empty()) {
      fmt::print(", {} positions/s, {} evaluations/s",
                 whole(sum_over_workers(census, &WorkerNews::positions_per_second)),
                 whole(sum_over_workers(census, &WorkerNews::evaluations_per_second)));
    }
    fmt::print("\n");
  }
  for (const auto& [process, time, left, news] : census.workers) {
    fmt::print("{:>10}  {}, {}, {} evaluations/s ({}, {})\n", news.number,
               news.waiting ? "waiting for the trainer" : "playing", counted(news.games, "game"),
               whole(news.evaluations_per_second), process.describe(), news.device);
  }
  for (const Status<WorkerNews>& worker : census.lost_workers)
    fmt::print("{:>10}  lost ({})\n", worker.news.number, worker.process.describe());
  for (const auto& [id, name, state, place] : census.jobs)
    fmt::print("job         {} {} {} {}\n", id, name, state, place);
  if (!census.is_run && census.jobs.empty()) fmt::print("No job is on Slurm.\n");
}

Json census_json(const Census& census) {
  Json trainer{{"alive", census.trainer_alive}, {"state", trainer_state(census)}};
  if (census.trainer) {
    const auto& [process, time, left, news] = *census.trainer;
    trainer.update({{"host", process.host},
                    {"pid", process.pid},
                    {"device", news.device},
                    {"steps", news.steps},
                    {"steps_per_second", census.trainer_alive ? news.steps_per_second : 0},
                    {"lead", news.lead},
                    {"positions_wanted", news.positions_wanted},
                    {"seconds_left", news.follows ? Json(news.seconds_left) : Json()}});
  }
  Json workers = Json::array();
  for (const auto& [process, time, left, news] : census.workers) {
    workers.push_back({{"number", news.number},
                       {"state", news.waiting ? "waiting" : "playing"},
                       {"host", process.host},
                       {"pid", process.pid},
                       {"device", news.device},
                       {"checkpoint", news.checkpoint},
                       {"games", news.games},
                       {"positions_per_second", news.positions_per_second},
                       {"evaluations_per_second", news.evaluations_per_second}});
  }
  Json jobs = Json::array();
  for (const auto& [id, name, state, place] : census.jobs)
    jobs.push_back({{"id", id}, {"name", name}, {"state", state}, {"place", place}});
  return {{"trainer", trainer},
          {"workers", workers},
          {"lost_workers", census.lost_workers.size()},
          {"positions_per_second", sum_over_workers(census, &WorkerNews::positions_per_second)},
          {"evaluations_per_second", sum_over_workers(census, &WorkerNews::evaluations_per_second)},
          {"jobs", jobs}};
}

struct StatusCommand {
  std::string path;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Show who works in a run, how fast, and what the trainer waits for");
    app.footer("Example: tablut status runs/big");
    app.add_option("--dir,dir", path, "A run, or a study on Slurm")->type_name("DIR")->required();
    declare_json_flag(app, json);
  }

  void run() const {
    const Census census(RunDirectory(path, warn));
    if (json) {
      print_json(census_json(census));
    } else {
      print_census(census);
    }
  }
};

}  // namespace

void declare_status(CLI::App& app) { attach<StatusCommand>(app); }

}  // namespace tablut
