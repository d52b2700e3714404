#pragma once

#include <chrono>
#include <functional>
#include <source_location>
#include <stdexcept>
#include <string>
#include <thread>

namespace tablut {

/// Returns once `holds` does. The limit is far past any honest wait, and only ends a test that
/// hangs.
inline void await(const std::function<bool()>& holds,
                  std::chrono::milliseconds period = std::chrono::milliseconds(20),
                  std::source_location where = std::source_location::current()) {
  const auto limit = std::chrono::steady_clock::now() + std::chrono::minutes(3);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > limit)
      throw std::runtime_error("waited in vain at line " + std::to_string(where.line()));
    std::this_thread::sleep_for(period);
  }
}

}  // namespace tablut
