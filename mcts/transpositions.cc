#include "mcts/transpositions.h"

#include <algorithm>
#include <bit>
#include <memory>
#include <span>
#include <utility>

namespace tablut {
namespace {

std::uint8_t tag_of(std::uint64_t key) { return static_cast<std::uint8_t>(key >> 56); }

}  // namespace

void Transpositions::clear(std::size_t room_for_nodes) {
  const std::size_t size = std::bit_ceil(room_for_nodes / kLoad + 1);
  if (size != size_) {
    buckets_.reset();
    buckets_ = raw_array<Bucket>(size);
    size_ = size;
  }
  std::uninitialized_value_construct_n(buckets_.get(), size_);
}

void Transpositions::grow() {
  const RawArray<Bucket> old = std::move(buckets_);
  const std::span old_buckets(old.get(), std::exchange(size_, 0));
  clear(kLoad * old_buckets.size());
  constexpr std::size_t kAhead = 4;
  for (std::size_t i = 0; i < old_buckets.size(); ++i) {
    for (const auto& slot : old_buckets[std::min(i + kAhead, old_buckets.size() - 1)].nodes) {
      if (const Node* node = slot.load(std::memory_order_relaxed)) __builtin_prefetch(&node->key);
    }
    for (const auto& slot : old_buckets[i].nodes) {
      if (Node* node = slot.load(std::memory_order_relaxed)) add(*node);
    }
  }
}

std::size_t Transpositions::Bucket::slot_of(std::uint64_t key) const {
  for (std::size_t slot = 0; slot < kSlots; ++slot) {
    if (tags[slot].load(std::memory_order_relaxed) != tag_of(key)) continue;
    const Node* const node = nodes[slot].load(std::memory_order_acquire);
    if (node != nullptr && node->key == key) return slot;
  }
  return kSlots;
}

Node* Transpositions::find(std::uint64_t key) const {
  const Bucket& bucket = bucket_of(key);
  const std::size_t slot = bucket.slot_of(key);
  if (slot == kSlots) return nullptr;
  // Another thread may just have taken the slot.
  Node* const node = bucket.nodes[slot].load(std::memory_order_acquire);
  return node->key == key ? node : nullptr;
}

void Transpositions::add(Node& node) {
  Bucket& bucket = bucket_of(node.key);
  std::size_t slot = bucket.slot_of(node.key);
  if (slot == kSlots) {
    slot = bucket.next.load(std::memory_order_relaxed);
    bucket.next.store(slot + 1 == kSlots ? 0 : slot + 1, std::memory_order_relaxed);
  }
  bucket.tags[slot].store(tag_of(node.key), std::memory_order_relaxed);
  bucket.nodes[slot].store(&node, std::memory_order_release);
}

}  // namespace tablut
