#pragma once

#include "core/base/stopwatch.h"

namespace tablut {

/// `work` returns how much it did. Its first call only warms up.
template <typename Work>
double rate_of(double seconds, const Work& work) {
  work();
  const Stopwatch clock;
  double done = 0;
  do {
    done += static_cast<double>(work());
  } while (clock.seconds() < seconds);
  return done / clock.seconds();
}

}  // namespace tablut
