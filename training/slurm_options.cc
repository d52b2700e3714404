#include "training/slurm_options.h"

#include <algorithm>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"

namespace tablut {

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
