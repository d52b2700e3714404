#include "training/selfplay/worker_loop.h"

#include <limits>

namespace tablut {

void run_self_play(SelfPlay& self_play, std::optional<double> seconds, const Watcher& watch,
                   Pacer* pacer) {
  constexpr double kAskSeconds = 0.25;
  const Stopwatch clock;
  Stopwatch since_advice;
  Pacer::Advice advice = Pacer::Advice::kPlay;
  std::optional<double> left;
  while (!self_play.finished() && watch(left)) {
    if (pacer != nullptr && advice != Pacer::Advice::kFinish && since_advice.lap(kAskSeconds))
      advice = pacer->advise();
    if (advice == Pacer::Advice::kFinish) seconds = 0;
    if (seconds) left = *seconds - clock.seconds();
    const bool ending = left && *left <= 0;
    if (ending) self_play.wind_down();
    const bool waits = advice == Pacer::Advice::kWait && !ending;
    self_play.allow_threads(waits ? 0 : std::numeric_limits<int>::max());
    self_play.poll();
    rest();
  }
  self_play.stop();
}

}  // namespace tablut
