#pragma once

#include <cstdint>

namespace tablut {

struct ShardSize {
  std::int64_t games = 0;
  std::int64_t positions = 0;
};

}  // namespace tablut
