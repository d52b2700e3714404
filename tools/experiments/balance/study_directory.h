#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/rules.h"
#include "training/data/claim.h"
#include "training/data/run_directory.h"

namespace tablut {

/// Where `balance` keeps its work, and the only type that knows the paths. Names come from what
/// decides the content, so nothing is redone or mixed up when a study changes.
class StudyDirectory {
 public:
  using Path = std::filesystem::path;

  /// A search for fair rules keeps its screening in the same way, and its final study within.
  enum class Kind : std::uint8_t { kBalance, kSearch };

  explicit StudyDirectory(Path root, Warn warn = ignore_warning, Kind kind = Kind::kBalance)
      : root_(std::move(root)), warn_(std::move(warn)), kind_(kind) {}

  [[nodiscard]] const Warn& warn() const { return warn_; }

  [[nodiscard]] Path html() const { return root_ / "report.html"; }
  [[nodiscard]] Path json() const { return root_ / "report.json"; }
  [[nodiscard]] Path csv() const { return root_ / "games.csv"; }
  [[nodiscard]] Path chart() const { return root_ / "summary.svg"; }
  /// These two are a search's.
  [[nodiscard]] Path best_rules() const { return root_ / "best.toml"; }
  [[nodiscard]] StudyDirectory final_study() const {
    return StudyDirectory(root_ / "final", warn_);
  }

  [[nodiscard]] RunDirectory run(const Rules& rules, int seed) const;
  /// A run that goes on from another's network. `conditions` are all else that decides it.
  [[nodiscard]] RunDirectory sequel(const Rules& rules, std::string_view purpose,
                                    std::string_view conditions) const;
  /// A network that has been distilled for runs to begin from.
  [[nodiscard]] Path start(std::string_view conditions) const;
  /// That of the networks that have been begun here, if any.
  [[nodiscard]] std::optional<std::string> family() const;
  /// `conditions` are all that decides the games besides the rules.
  [[nodiscard]] Path games(const Rules& rules, std::string_view conditions) const;

  /// 1 for a folder that was begun in format 1, so that its games still count. Else the newest.
  [[nodiscard]] int usual_search_version() const;

  /// Throws InputError if the folder is another kind of work's, or is nobody's and has a file that
  /// would be replaced.
  void require_own_or_free() const;
  /// Checks that, and marks it as this kind's. Throws InputError if it cannot be made.
  void create() const;
  /// Throws InputError if a study has trained here, since its report is not to be replaced.
  void require_no_study() const;
  /// Keeps others from playing here. Throws InputError if one is already.
  [[nodiscard]] Claim claim() const;

 private:
  [[nodiscard]] Path origin() const { return root_ / "origin.jsonl"; }
  [[nodiscard]] std::string_view format() const;
  [[nodiscard]] bool is_marked() const;
  [[nodiscard]] bool is_of_format_one() const;

  Path root_;
  Warn warn_;
  Kind kind_;
};

}  // namespace tablut
