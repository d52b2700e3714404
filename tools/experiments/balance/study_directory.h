#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "tools/experiments/balance/study.h"
#include "tools/experiments/game_store.h"
#include "training/data/claim.h"

namespace tablut {

/// Where `balance` or `fair` keeps its work, and the only type that knows the paths. Names come
/// from what decides the content, so nothing is redone or mixed up when a study changes.
class StudyDirectory {
 public:
  using Path = std::filesystem::path;

  enum class Kind : std::uint8_t {
    kBalance,
    kSearch,     ///< It keeps its screening as a study would, and its finalists' study within.
    kFinalists,  ///< That study, whose variants change as the search grows.
  };

  explicit StudyDirectory(Path root, Warn warn = ignore_warning, Kind kind = Kind::kBalance)
      : root_(std::move(root)), warn_(std::move(warn)), kind_(kind) {}

  [[nodiscard]] const Warn& warn() const { return warn_; }

  [[nodiscard]] Path html() const { return root_ / "report.html"; }
  [[nodiscard]] Path json() const { return root_ / "report.json"; }
  [[nodiscard]] Path csv() const { return root_ / "games.csv"; }
  [[nodiscard]] Path chart() const { return root_ / "summary.svg"; }
  [[nodiscard]] Path starts() const { return root_ / "starts"; }
  [[nodiscard]] GameStore games() const { return GameStore(root_ / "games"); }
  /// `name` tells it from the other runs of those rules.
  [[nodiscard]] RunDirectory run(const Rules& rules, std::string_view name) const;
  /// These two are a search's.
  [[nodiscard]] Path best_rules() const { return root_ / "best.toml"; }
  [[nodiscard]] StudyDirectory finalists() const {
    return StudyDirectory(root_ / "final", warn_, Kind::kFinalists);
  }

  /// That of the networks that have been begun here, if any.
  [[nodiscard]] std::optional<std::string> family() const;

  /// Throws InputError unless work on these rule sets may go here. It may not if the folder is
  /// another kind of work's, if it is nobody's and has a file that would be replaced, or if its
  /// report is of another study or search: one that did not only have more or fewer rule sets.
  void require_own_or_free(std::span<const NamedRules> variants) const;
  /// Checks that, and marks it as this kind's. Throws InputError if it cannot be made.
  void create(std::span<const NamedRules> variants) const;
  /// Throws InputError if a study has trained here.
  void require_no_study() const;
  /// Keeps others from playing here. Throws InputError if one is already.
  [[nodiscard]] Claim claim() const;

  /// Writes a report's files. If those that are there say anything else, and this object did not
  /// write them, they are first moved to a new folder in `earlier/`.
  void publish(const std::map<Path, std::string>& files);

 private:
  [[nodiscard]] Path origin() const { return root_ / "origin.jsonl"; }
  [[nodiscard]] std::string_view format() const;
  [[nodiscard]] std::string work() const { return kind_ == Kind::kSearch ? "search" : "study"; }
  [[nodiscard]] bool is_own() const;
  [[nodiscard]] std::vector<Rules> reported_rules() const;

  Path root_;
  Warn warn_;
  Kind kind_;
  std::map<Path, std::string> published_;
};

}  // namespace tablut
