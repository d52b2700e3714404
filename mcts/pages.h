#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "core/base/large_pages.h"

namespace tablut {

/// Memory that threads take a page at a time. It never moves, and pages that are given back are
/// used again, so a search in full swing asks the system for nothing.
class Pages {
 public:
  static constexpr std::size_t kBytes = 16 << 10;

  /// One thread's place in its page.
  class Cursor {
   public:
    /// Room for up to a page, aligned for pointers.
    void* take(Pages& pages, std::size_t bytes) {
      bytes = (bytes + 7) / 8 * 8;
      if (bytes > left_) *this = Cursor(pages.take());
      left_ -= bytes;
      return page_ + (kBytes - left_ - bytes);
    }

    Cursor() = default;

   private:
    explicit Cursor(std::byte* page) : page_(page), left_(kBytes) {}

    std::byte* page_ = nullptr;
    std::size_t left_ = 0;
  };

  [[nodiscard]] std::size_t bytes_in_use() const;

  // No other thread may take a page during these two.

  /// Hands over the pages in use, which no longer count. Every cursor must then start afresh.
  [[nodiscard]] std::vector<std::byte*> retire();
  void give_back(const std::vector<std::byte*>& pages);

 private:
  std::byte* take();

  mutable std::mutex mutex_;
  std::vector<RawArray<std::byte>> blocks_;
  std::size_t page_count_ = 0;
  std::vector<std::byte*> used_;
  std::vector<std::byte*> spare_;
};

}  // namespace tablut
