#include "training/data/run_status.h"

#include <nlohmann/json.hpp>

#include <chrono>
#include <fstream>
#include <utility>

#include "core/base/publish.h"
#include "training/data/ticker.h"

namespace tablut {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Process, host, pid, machine, birth)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WorkerNews, number, device, waiting, checkpoint, games,
                                   positions_per_second, evaluations_per_second)
NLOHMANN_JSON_SERIALIZE_ENUM(TrainerState, {{TrainerState::kLoading, kTrainerStateNames[0]},
                                            {TrainerState::kTraining, kTrainerStateNames[1]},
                                            {TrainerState::kWaiting, kTrainerStateNames[2]},
                                            {TrainerState::kFinished, kTrainerStateNames[3]}})
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainerNews, state, device, steps, steps_per_second, lead,
                                   positions_wanted, follows, room, seconds_left)

namespace {

double seconds_since_1970() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

/// Empty if it cannot be read, as on NFS when it is replaced meanwhile.
std::string news_in(const std::filesystem::path& path) {
  std::array<char, 4096> line{};
  std::ifstream(path).getline(line.data(), line.size());
  return line.data();
}

template <typename News>
std::optional<Status<News>> read_status(const std::filesystem::path& path) {
  try {
    const auto json = nlohmann::json::parse(news_in(path));
    return Status<News>{.process = json.at("process"),
                        .time = json.at("time"),
                        .left = json.at("left"),
                        .news = json.at("news")};
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

template <typename News>
bool Status<News>::alive() const {
  if (left) return false;
  return seconds_since_1970() - time < kSilenceSeconds &&
         (!process.is_local() || process.is_running());
}

template <typename News>
Heartbeat<News>::Heartbeat(std::filesystem::path path, News news, std::chrono::milliseconds period)
    : path_(std::move(path)), news_(std::move(news)) {
  beat(false);
  ticker_ = std::make_unique<Ticker>(period, [this] { beat(false); });
}

template <typename News>
Heartbeat<News>::~Heartbeat() {
  ticker_.reset();
  if constexpr (std::is_same_v<News, WorkerNews>) {
    std::error_code ignored;
    std::filesystem::remove(path_, ignored);
  } else {
    beat(true);
  }
}

template <typename News>
void Heartbeat<News>::tell(News news) {
  const std::scoped_lock lock(mutex_);
  news_ = std::move(news);
  constexpr int kMostFailures = 20;
  if (failures_in_a_row_ >= kMostFailures) throw std::runtime_error(last_failure_);
}

template <typename News>
void Heartbeat<News>::beat(bool left) {
  try {
    nlohmann::json json{
        {"process", Process::own()}, {"time", seconds_since_1970()}, {"left", left}};
    {
      const std::scoped_lock lock(mutex_);
      json["news"] = news_;
    }
    post_text(path_, json.dump() + '\n');
    const std::scoped_lock lock(mutex_);
    failures_in_a_row_ = 0;
  } catch (const std::exception& error) {
    const std::scoped_lock lock(mutex_);
    ++failures_in_a_row_;
    last_failure_ = error.what();
  }
}

template struct Status<WorkerNews>;
template struct Status<TrainerNews>;
template class Heartbeat<WorkerNews>;
template class Heartbeat<TrainerNews>;

std::optional<Status<TrainerNews>> read_trainer_status(const RunDirectory& run) {
  return read_status<TrainerNews>(run.trainer_status());
}

std::vector<Status<WorkerNews>> read_worker_statuses(const RunDirectory& run) {
  std::vector<Status<WorkerNews>> statuses;
  for (const std::filesystem::path& path : run.worker_statuses()) {
    if (auto status = read_status<WorkerNews>(path)) statuses.push_back(std::move(*status));
  }
  return statuses;
}

void request_stop(const RunDirectory& run) {
  run.create();
  post_text(run.stop_request(),
            Process::own().describe() + " at " + std::to_string(seconds_since_1970()) + '\n');
}

StopListener::StopListener(const RunDirectory& run, const TimeSource& time)
    : path_(run.stop_request()), old_request_(news_in(path_)), since_look_(time) {}

bool StopListener::heard() {
  constexpr double kLookSeconds = 0.5;
  if (!heard_ && since_look_.lap(kLookSeconds)) {
    const std::string request = news_in(path_);
    heard_ = !request.empty() && request != old_request_;
  }
  return heard_;
}

}  // namespace tablut
