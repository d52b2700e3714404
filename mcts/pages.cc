#include "mcts/pages.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace tablut {

std::byte* Pages::take() {
  const std::scoped_lock lock(mutex_);
  if (spare_.empty()) {
    // Blocks grow with the tree, so that little lies unused.
    const std::size_t count =
        std::clamp<std::size_t>(std::bit_floor(page_count_ / 2), 1, kLargePageBytes / kBytes);
    std::byte* const block = blocks_.emplace_back(raw_array<std::byte>(count * kBytes)).get();
    for (std::size_t i = count; i-- > 0;) spare_.push_back(block + i * kBytes);
    page_count_ += count;
  }
  used_.push_back(spare_.back());
  spare_.pop_back();
  return used_.back();
}

std::size_t Pages::bytes_in_use() const {
  const std::scoped_lock lock(mutex_);
  return used_.size() * kBytes;
}

std::vector<std::byte*> Pages::retire() { return std::exchange(used_, {}); }

void Pages::give_back(const std::vector<std::byte*>& pages) {
  spare_.insert(spare_.end(), pages.rbegin(), pages.rend());
}

}  // namespace tablut
