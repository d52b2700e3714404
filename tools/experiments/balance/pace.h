#pragma once

#include <string>

#include "models/interface/device.h"
#include "models/store/weights.h"
#include "tools/experiments/balance/cell.h"
#include "tools/experiments/balance/measure_options.h"

namespace tablut {

/// Guesses how long games will take on this machine, from a moment's trial of each player.
/// It cannot know how long the games are, so it may be out by a factor of two or three.
class Pace {
 public:
  Pace(const Architecture& architecture, Device device, int threads);

  [[nodiscard]] double seconds_for(const Conditions& cell, int games) const;

 private:
  double seconds_per_visit_;
  double seconds_per_node_;
};

/// For the fixed cells that are `left`. While any of them are, so are all the odds.
double seconds_of_play(const Pace& pace, std::vector<Conditions> left,
                       const MeasureOptions& options);

/// "40 seconds", "12 minutes" or "2.5 hours".
std::string duration_text(double seconds);

}  // namespace tablut
