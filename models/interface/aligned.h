#pragma once

#include <cstddef>
#include <vector>

#include "core/base/large_pages.h"

namespace tablut {

/// Starts at a cache line, so that no vector load straddles two.
template <typename T>
struct CacheAligned {
  using value_type = T;

  T* allocate(std::size_t count) { return raw_array<T>(count).release(); }
  void deallocate(T* data, std::size_t /*count*/) { FreeMemory()(data); }
  bool operator==(const CacheAligned&) const = default;
};

template <typename T>
using Aligned = std::vector<T, CacheAligned<T>>;

}  // namespace tablut
