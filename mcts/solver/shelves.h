#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace tablut {

/// Items by their numbers. Each shelf is twice as long as the last, so nothing moves as it grows,
/// and other threads may read while one adds.
template <typename T>
class Shelves {
 public:
  const T& operator[](std::uint32_t id) const { return shelves_[shelf_of(id)][place_of(id)]; }
  [[nodiscard]] std::uint32_t size() const { return size_.load(std::memory_order_acquire); }

  std::uint32_t add(const T& item) {
    const std::uint32_t id = size();
    auto& shelf = shelves_[shelf_of(id)];
    // The system lends a page only once it is written.
    if (!shelf) shelf = std::make_unique_for_overwrite<T[]>(id + 1);  // NOLINT(*-c-arrays)
    shelf[place_of(id)] = item;
    size_.store(id + 1, std::memory_order_release);
    return id;
  }

 private:
  static std::size_t shelf_of(std::uint32_t id) { return std::bit_width((id + 1) >> 1); }
  static std::size_t place_of(std::uint32_t id) { return id + 1 - std::bit_floor(id + 1); }

  std::array<std::unique_ptr<T[]>, 32> shelves_;  // NOLINT(*-c-arrays)
  std::atomic<std::uint32_t> size_ = 0;
};

}  // namespace tablut
