#pragma once

#include <CLI/CLI.hpp>

#include <memory>
#include <optional>
#include <string>

#include "tools/book/reading.h"

namespace tablut {

/// --book, for the commands that read one.
struct BookFlag {
  std::string name;

  /// With `adds`, the command also writes to it, and so the file need not exist yet.
  void declare(CLI::App& app, bool adds = false);

  [[nodiscard]] bool names_a_file() const;
  /// Those of the file, if there is one.
  [[nodiscard]] std::optional<Rules> rules_or(const std::optional<Rules>& otherwise) const;
  /// Null for --book none.
  [[nodiscard]] std::shared_ptr<const Bookshelf> shelf() const;
  /// Throws InputError if the file is for other rules.
  void require(const Rules& wanted) const;

 private:
  [[nodiscard]] std::optional<Book> book() const;

  bool adds_ = false;
};

void declare_guide_option(CLI::App& app, std::string& guide);

}  // namespace tablut
