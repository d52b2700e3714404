#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>

namespace tablut {

inline constexpr std::size_t kLargePageBytes = std::size_t{2} << 20;

struct FreeMemory {
  void operator()(void* memory) const { std::free(memory); }
};

template <typename T>
using RawArray = std::unique_ptr<T[], FreeMemory>;  // NOLINT(*-c-arrays)

/// Room for `count` values, not initialised, from the start of a cache line. From 2 MiB up it lies
/// in large pages where the system has them, which spares 511 of every 512 page faults.
template <typename T>
RawArray<T> raw_array(std::size_t count) {
  const std::size_t alignment = count * sizeof(T) >= kLargePageBytes ? kLargePageBytes : 64;
  const std::size_t bytes = (count * sizeof(T) + alignment - 1) / alignment * alignment;
  RawArray<T> array(static_cast<T*>(std::aligned_alloc(alignment, bytes)));
  if (!array) throw std::bad_alloc();
  if (alignment == kLargePageBytes) madvise(array.get(), bytes, MADV_HUGEPAGE);
  return array;
}

}  // namespace tablut
