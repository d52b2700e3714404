#include "tools/experiments/runs/training_summary.h"

#include <fmt/format.h>

#include "core/base/counted.h"
#include "core/wording.h"
#include "tools/arena/match_report.h"

namespace tablut {

TrainingSummary::TrainingSummary(const RunDirectory& directory, const Trainer& trainer,
                                 const Checkpoint& before, const std::optional<GateMatch>& gate,
                                 bool interrupted)
    : played_(trainer.played()),
      steps_(trainer.steps()),
      steps_before_(before.progress.steps),
      checkpoint_(directory.latest_checkpoint()),
      gate_(gate),
      interrupted_(interrupted) {
  if (interrupted) return;
  before_ = trainer.validate(before);
  after_ = trainer.validate(read_checkpoint(checkpoint_));
}

Json TrainingSummary::json() const {
  Json gate;
  if (gate_) {
    gate = match_json(gate_->summary);
    gate["passed"] = gate_->passed();
  }
  return {{"games", played_.games},
          {"positions", played_.positions},
          {"steps", steps_},
          {"checkpoint", checkpoint_},
          {"validation_loss_before", before_ ? Json(before_->total) : Json()},
          {"validation_loss", after_ ? Json(after_->total) : Json()},
          {"gate", gate},
          {"interrupted", interrupted_}};
}

std::string TrainingSummary::text() const {
  std::string text = fmt::format("{} {} on {} ({}).\nCheckpoint: {}\n",
                                 interrupted_ ? "Stopped and saved after" : "Trained for",
                                 counted(steps_, "step"), counted(played_.games, "game"),
                                 counted(played_.positions, "position"), checkpoint_);
  if (gate_) text += describe(*gate_) + "\n";
  if (!before_ || !after_) return text;
  text += fmt::format("\n{:<22}{:>8}{:>8}{:>8}\n", "Validation loss", "total", "policy", "value");
  for (const auto& [steps, losses] :
       {std::pair(steps_before_, *before_), std::pair(steps_, *after_)}) {
    text += fmt::format("{:<22}{:8.3f}{:8.3f}{:8.3f}\n", "  at step " + with_commas(steps),
                        losses.total, losses.policy, losses.value);
  }
  return text;
}

}  // namespace tablut
