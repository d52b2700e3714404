#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

#include "core/base/large_pages.h"
#include "mcts/node.h"

namespace tablut {

/// Finds nodes by their keys, for many threads at once and with no lock. When it is crowded it
/// forgets a few, which costs only an evaluation each.
class Transpositions {
 public:
  /// The rest may be used only after this.
  void clear(std::size_t room_for_nodes);
  /// No other thread may use the table during this, or clear().
  void grow();
  [[nodiscard]] bool has_room_for(std::size_t nodes) const { return nodes <= kLoad * size_; }
  [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(Bucket); }

  void prefetch(std::uint64_t key) const { __builtin_prefetch(&bucket_of(key)); }
  [[nodiscard]] Node* find(std::uint64_t key) const;
  /// It takes the place of any node with the same key.
  void add(Node& node);

 private:
  static constexpr std::size_t kSlots = 7;
  static constexpr std::size_t kLoad = 5;

  /// One cache line. A byte of each key spares a look at nearly every node that is not wanted.
  struct alignas(64) Bucket {
    std::array<std::atomic<Node*>, kSlots> nodes;
    std::array<std::atomic<std::uint8_t>, kSlots> tags;
    std::atomic<std::uint8_t> next;

    /// kSlots if it is not there.
    [[nodiscard]] std::size_t slot_of(std::uint64_t key) const;
  };

  [[nodiscard]] Bucket& bucket_of(std::uint64_t key) const { return buckets_[key & (size_ - 1)]; }

  RawArray<Bucket> buckets_;
  std::size_t size_ = 0;
};

}  // namespace tablut
