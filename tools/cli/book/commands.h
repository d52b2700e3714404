#pragma once

#include <optional>
#include <string>

#include "tools/book/book.h"
#include "tools/book/worker.h"
#include "tools/cli/compute_flags.h"
#include "tools/cli/flags.h"
#include "tools/engine/guide_model.h"

// The commands under `tablut book`.
namespace tablut {

void declare_book_grow(CLI::App& app);
void declare_book_prove(CLI::App& app);
void declare_book_work(CLI::App& app);
void declare_book_show(CLI::App& app);
void declare_book_repertoire(CLI::App& app);
void declare_book_check(CLI::App& app);

/// A book, and a position in it.
struct BookPlaceFlags {
  std::string path;
  RulesFlags rules;
  GameFlags game;

  /// With `reads`, a book that is not named is the one that ships.
  void declare(CLI::App& app, bool reads);
  /// Under the book's rules, if it exists and no others are asked for.
  [[nodiscard]] RecordedGame record() const;
  [[nodiscard]] Book read(const Rules& wanted) const;
};

/// What it takes to work on a book's positions.
struct BookWorkFlags {
  std::string model;
  std::string guide;
  int memory_mib = 0;
  ComputeFlags compute;

  struct Networks {
    GuideModel guide;
    BookTools tools;
  };

  void declare(CLI::App& app);
  /// Ctrl-C ends their work.
  [[nodiscard]] Networks load(const Variant& variant) const;
  /// For a command that is to run elsewhere, less --threads.
  [[nodiscard]] std::vector<std::string> arguments() const;
};

}  // namespace tablut
