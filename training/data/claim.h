#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "core/base/warn.h"

namespace tablut {

class Ticker;

/// The sole right to a job, among processes that share a folder. It needs no locks and no common
/// clock. A claim is a numbered file that its holder keeps touching. The highest number holds, and
/// a dead holder is succeeded by making the next, which only one process can do.
class Claim {
 public:
  /// A holder on another machine is dead once it has been silent for so long.
  static constexpr std::chrono::milliseconds kLease{30'000};

  /// Throws InputError if a living process holds it: "another `job` is working in this directory".
  /// It can tell at once of a holder on this machine. It watches any other for up to `lease`.
  Claim(const std::filesystem::path& folder, std::string_view job, const Warn& warn,
        std::chrono::milliseconds lease = kLease);
  ~Claim();
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  /// Throws if another has taken over, as may happen while this process is cut off or frozen.
  void check() const;

 private:
  [[nodiscard]] bool is_held() const;

  std::string job_;
  std::filesystem::path path_;
  std::string text_;
  std::unique_ptr<Ticker> toucher_;
};

}  // namespace tablut
