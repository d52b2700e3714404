#include "tools/cli/book/commands.h"

#include <fmt/format.h>

#include <filesystem>

#include "core/base/error.h"
#include "tools/cli/book_flags.h"
#include "tools/cli/status_lines.h"
#include "tools/cli/training/commands.h"
#include "tools/engine/model.h"

namespace tablut {
namespace {

constexpr int kMibForAThread = 1024;

}  // namespace

void BookPlaceFlags::declare(CLI::App& app, bool reads) {
  app.add_option("book", path, reads ? "The book; by default, the one that ships" : "The book")
      ->type_name("FILE")
      ->required(!reads);
  rules.declare(app);
  game.declare(app, /*takes_file=*/false);
}

RecordedGame BookPlaceFlags::record() const {
  const bool exists =
      !path.empty() && std::filesystem::exists(path) && !std::filesystem::is_empty(path);
  return game.record(rules.choice(exists ? std::optional(Book::read(path).rules()) : std::nullopt));
}

Book BookPlaceFlags::read(const Rules& wanted) const {
  if (!path.empty()) {
    Book book = Book::read(path);
    book.require(wanted);
    return book;
  }
  std::optional<Book> shipped = Book::shipped(wanted);
  if (!shipped) throw InputError("no book ships for {}, so name one", describe(wanted));
  return std::move(*shipped);
}

void BookWorkFlags::declare(CLI::App& app) {
  declare_model_option(app, model);
  declare_guide_option(app, guide);
  app.add_option("--memory", memory_mib,
                 fmt::format("The most MiB that searching takes; {} for each thread by default",
                             kMibForAThread))
      ->check(CLI::Range(AnalyzerOptions::kLeastMemoryMib, 1 << 22));
  compute.declare(app);
}

BookWorkFlags::Networks BookWorkFlags::load(const Variant& variant) const {
  const auto evaluator = Model(model, warn).evaluator(variant, compute.device(), warn);
  const GuideModel leader(guide, variant, compute.device(), evaluator, warn);
  return {leader,
          {.evaluator = evaluator,
           .guide = leader.of_costs(),
           .threads = compute.threads,
           .memory_mib = memory_mib > 0 ? memory_mib : kMibForAThread * compute.threads,
           .keep_going = uninterrupted}};
}

std::vector<std::string> BookWorkFlags::arguments() const {
  std::vector<std::string> words = compute.arguments();
  if (!model.empty()) words.insert(words.end(), {"--model", model});
  if (!guide.empty()) words.insert(words.end(), {"--guide", guide});
  if (memory_mib > 0) words.insert(words.end(), {"--memory", std::to_string(memory_mib)});
  return words;
}

void declare_book(CLI::App& app) {
  app.description("Keep analysis and proofs in a book, and read them");
  app.footer(
      "Examples:\n  tablut book grow saami.book --rules saami --minutes 60\n"
      "  tablut book repertoire saami.book --side black > black.pgn");
  app.require_subcommand(1);
  declare_book_grow(*app.add_subcommand("grow"));
  declare_book_prove(*app.add_subcommand("prove"));
  declare_book_show(*app.add_subcommand("show"));
  declare_book_repertoire(*app.add_subcommand("repertoire"));
  declare_book_check(*app.add_subcommand("check"));
  declare_book_work(*app.add_subcommand("work"));
}

}  // namespace tablut
