#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <vector>

#include "core/base/crew.h"

namespace tablut {

/// Divides the numbers below `count` among a crew, and calls `work(first, end)` for each part. No
/// part is smaller than `least`, which should be worth waking a thread for. If parts throw, the
/// lowest one's exception is passed on, as it would be from one loop.
template <typename Work>
void share_out(Crew& crew, std::size_t count, std::size_t least, const Work& work) {
  const std::size_t parts = std::min<std::size_t>(crew.size(), count / least);
  if (parts <= 1) {
    work(std::size_t{0}, count);
    return;
  }
  std::vector<std::exception_ptr> failures(parts);
  crew.run([&](std::size_t part) {
    if (part >= parts) return;
    try {
      work(count * part / parts, count * (part + 1) / parts);
    } catch (...) {
      failures[part] = std::current_exception();
    }
  });
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace tablut
