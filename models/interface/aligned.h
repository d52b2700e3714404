#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace tablut {

/// Starts at a cache line, so that no vector load straddles two.
template <typename T>
struct CacheAligned {
  using value_type = T;
  static constexpr std::align_val_t kLine{64};

  T* allocate(std::size_t count) { return static_cast<T*>(operator new(count * sizeof(T), kLine)); }
  void deallocate(T* data, std::size_t /*count*/) { operator delete(data, kLine); }
  bool operator==(const CacheAligned&) const = default;
};

template <typename T>
using Aligned = std::vector<T, CacheAligned<T>>;

}  // namespace tablut
