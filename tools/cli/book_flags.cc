#include "tools/cli/book_flags.h"

#include <filesystem>

#include "core/base/text.h"

namespace tablut {

void BookFlag::declare(CLI::App& app, bool adds) {
  adds_ = adds;
  app.add_option("--book", name,
                 adds ? "A book to read and add to, beside any that ships; or none, to use neither"
                      : "A book to read, beside any that ships; or none, to use neither")
      ->type_name("FILE");
}

bool BookFlag::names_a_file() const { return !name.empty() && lower_case(name) != "none"; }

std::optional<Book> BookFlag::book() const {
  if (!names_a_file() || (adds_ && !std::filesystem::exists(name))) return std::nullopt;
  return Book::read(name);
}

std::optional<Rules> BookFlag::rules_or(const std::optional<Rules>& otherwise) const {
  const std::optional<Book> own = book();
  return own ? own->rules() : otherwise;
}

std::shared_ptr<const Bookshelf> BookFlag::shelf() const {
  return lower_case(name) == "none" ? nullptr : std::make_shared<const Bookshelf>(book());
}

void BookFlag::require(const Rules& wanted) const {
  if (const std::optional<Book> own = book()) own->require(wanted);
}

void declare_guide_option(CLI::App& app, std::string& guide) {
  app.add_option("--guide", guide,
                 "A network from 'tablut guide', in place of any that ships; or none")
      ->type_name("FILE");
}

}  // namespace tablut
