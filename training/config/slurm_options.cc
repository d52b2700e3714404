#include "training/config/slurm_options.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/text.h"
#include "core/limits.h"

namespace tablut {
namespace {

/// Slurm takes M, M:S, H:M:S, D-H, D-H:M and D-H:M:S. Nothing stands for no limit of the job's own.
std::optional<std::int64_t> limit_seconds(const std::string& time) {
  if (time.empty() || lower_case(time) == "unlimited" || lower_case(time) == "infinite")
    return std::nullopt;
  static const std::map<std::string, std::vector<int>> units_by_marks{
      {"", {60}},
      {":", {60, 1}},
      {"::", {3600, 60, 1}},
      {"-", {86'400, 3600}},
      {"-:", {86'400, 3600, 60}},
      {"-::", {86'400, 3600, 60, 1}}};
  const auto units = units_by_marks.find(fmt::to_string(fmt::join(split(time, kDigits), "")));
  const std::vector<std::string_view> numbers = split(time, "-:");
  if (units == units_by_marks.end() || units->second.size() != numbers.size())
    throw InputError("slurm.time: {} is not a time such as 4:00:00 or 2-12:00:00", excerpt(time));
  std::int64_t seconds = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i)
    seconds += units->second[i] * parse_number<std::int64_t>(numbers[i], 0, 1'000'000'000);
  return seconds > 0 ? std::optional(seconds) : std::nullopt;
}

}  // namespace

void SlurmOptions::check() const {
  // Slurm may send its warning up to a minute early.
  if (const auto limit = limit_seconds(time); limit && *limit <= warning_seconds + 60) {
    throw InputError(
        "slurm.time: {} leaves no time to work; it must be over a minute more than "
        "slurm.warning_seconds ({})",
        excerpt(time), warning_seconds);
  }
  if (!memory.empty() && memory != "0" && memory.find_first_not_of(kDigits) == std::string::npos)
    throw InputError("slurm.memory: {} needs a unit, as in {}G or {}M", excerpt(memory), memory,
                     memory);
}

void SlurmOptions::declare(Settings& settings) {
  // Each goes on a line of a job's script, and must not be able to end it.
  const auto line = [&](std::string_view key, std::string& field, std::string_view help) {
    const auto set = [&field](std::string_view text) {
      if (!std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; }))
        throw InputError("{} is not one line of plain ASCII", excerpt(text));
      field = trimmed(text);
    };
    settings.text(key, [&field] { return field; }, set, help);
  };
  line("partition", partition, "Where the jobs run. Empty, or 0 for a number, leaves it to Slurm.");
  settings.number("gpus", gpus, {0, 1}, "GPUs for each job.");
  settings.number("cpus", cpus, {0, kMaxThreads}, "Cores for each job.");
  line("memory", memory, "Memory for each job, as in \"16G\".");
  line("time", time, "The limit, as in \"12:00:00\". A job that nears it saves and queues again.");
  settings.number("warning_seconds", warning_seconds, {1, 65'535},
                  "How long before the limit it does so.");
  line("options", options, "More of sbatch's options, as in \"--account=lab --qos=low\".");
  line("trainer_options", trainer_options, "The same, for the trainer alone.");
  line("worker_options", worker_options, "The same, for the workers alone.");
}

}  // namespace tablut
