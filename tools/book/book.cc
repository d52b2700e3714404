#include "tools/book/book.h"

#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/base/builtin.h"
#include "core/base/error.h"
#include "core/base/publish.h"
#include "core/notation.h"
#include "core/position_key.h"

namespace tablut {

/// CMake generates it.
std::span<const BuiltinFile> shipped_book_files();

namespace {

/// "Tabl".
constexpr int kApplicationId = 0x5461626c;
constexpr int kBookVersion = 1;
/// For another process to finish its writing.
constexpr int kPatienceMs = 60'000;

/// The symmetry that turns a position into the image that is stored.
Symmetry to_stored(const Position& position) {
  return std::ranges::min(Symmetry::all(), {}, [&](Symmetry symmetry) {
    const PositionKey key = PositionKey::of(symmetry(position));
    return std::tuple(key.rest, key.guards, key.black);
  });
}

Symmetry inverse_of(Symmetry symmetry) {
  const Move probe(square_at(1, 0), square_at(1, 2));
  return std::ranges::min(Symmetry::all(), {},
                          [&](Symmetry other) { return other(symmetry(probe)) != probe; });
}

std::string key_of(const Game& game, Symmetry symmetry) {
  std::string key = to_string(symmetry(game.position()));
  const Rules& rules = game.variant().rules();
  if (rules.max_plies > 0) key += fmt::format(" plies={}", game.plies());
  if (rules.max_quiet_plies > 0) key += fmt::format(" quiet={}", game.quiet_plies());
  return key;
}

}  // namespace

std::string book_key(const Game& game) { return key_of(game, to_stored(game.position())); }

struct Book::Database {
  Database(std::string its_name, const std::string& path, int flags)
      : name(std::move(its_name)),
        sql(guarded([&] { return SQLite::Database(path, flags, kPatienceMs); })) {}

  /// Names the book in whatever `work` throws.
  template <typename Work>
  auto guarded(const Work& work) const -> decltype(work()) {
    try {
      return naming_source(name, work);
    } catch (const SQLite::Exception& error) {
      const int code = error.getErrorCode();
      if (code == SQLITE_NOTADB) throw InputError("{}: not a book", name);
      if (code == SQLITE_CORRUPT || code == SQLITE_CANTOPEN || code == SQLITE_ERROR)
        throw InputError("{}: {}", name, error.what());
      throw std::runtime_error(fmt::format("{}: {}", name, error.what()));
    }
  }

  void begin_if_empty(const Rules& rules) {
    SQLite::Transaction transaction(sql, SQLite::TransactionBehavior::IMMEDIATE);
    if (sql.execAndGet("SELECT count(*) FROM sqlite_master").getInt() > 0) return;
    sql.exec(fmt::format(
        "PRAGMA application_id = {}; PRAGMA user_version = {}; CREATE TABLE rules(toml TEXT NOT "
        "NULL);"
        "CREATE TABLE positions(position TEXT PRIMARY KEY, entry TEXT NOT NULL) WITHOUT ROWID",
        kApplicationId, kBookVersion));
    SQLite::Statement insert(sql, "INSERT INTO rules VALUES (?)");
    insert.bind(1, to_toml(rules));
    insert.exec();
    transaction.commit();
  }

  Rules read_rules() {
    if (sql.execAndGet("PRAGMA application_id").getInt() != kApplicationId)
      throw InputError("not a book");
    if (const int version = sql.execAndGet("PRAGMA user_version").getInt();
        version > kBookVersion) {
      throw InputError("the format is version {}, and this program reads up to {}", version,
                       kBookVersion);
    }
    select.emplace(sql, "SELECT entry FROM positions WHERE position = ?");
    return Variant(from_toml<Rules>(sql.execAndGet("SELECT toml FROM rules").getString())).rules();
  }

  std::string name;
  SQLite::Database sql;
  std::optional<SQLite::Statement> select;
};

Book::Book(std::unique_ptr<Database> database)
    : database_(std::move(database)),
      rules_(database_->guarded([&] { return database_->read_rules(); })) {}

Book::Book(Book&&) noexcept = default;
Book& Book::operator=(Book&&) noexcept = default;
Book::~Book() = default;

Book Book::read(const std::filesystem::path& path) {
  if (!std::filesystem::is_regular_file(path))
    throw InputError("{}: there is no such file", path.string());
  // Only one who may write can undo the half-made change of a process that was killed.
  return Book(std::make_unique<Database>(path, absolute(path), SQLite::OPEN_READWRITE));
}

Book Book::open(const std::filesystem::path& path, const Rules& rules) {
  if (!std::filesystem::exists(path)) require_new_file(path);
  auto database = std::make_unique<Database>(path, absolute(path),
                                             SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
  database->guarded([&] { database->begin_if_empty(rules); });
  Book book(std::move(database));
  book.require(rules);
  return book;
}

void Book::require(const Rules& rules) const {
  if (rules == rules_) return;
  throw InputError("{}: it is a book for {}, not for {}", database_->name, describe(rules_),
                   describe(rules));
}

std::optional<Book> Book::shipped(const Rules& rules) {
  const std::span files = shipped_book_files();
  const auto file = std::ranges::find(files, describe(rules), &BuiltinFile::name);
  if (file == files.end()) return std::nullopt;
  auto database =
      std::make_unique<Database>("the shipped book", ":memory:", SQLite::OPEN_READWRITE);
  // SQLite does not write to what it is told is read-only.
  auto* const bytes = reinterpret_cast<unsigned char*>(const_cast<char*>(file->text.data()));
  const auto size = std::ssize(file->text);
  database->sql.check(sqlite3_deserialize(database->sql.getHandle(), "main", bytes, size, size,
                                          SQLITE_DESERIALIZE_READONLY));
  return Book(std::move(database));
}

std::int64_t Book::size() const {
  return database_->guarded(
      [&] { return database_->sql.execAndGet("SELECT count(*) FROM positions").getInt64(); });
}

std::optional<Entry> Book::find(const Game& game) const {
  const Symmetry symmetry = to_stored(game.position());
  return database_->guarded([&]() -> std::optional<Entry> {
    SQLite::Statement& select = *database_->select;
    select.tryReset();
    select.bind(1, key_of(game, symmetry));
    if (!select.executeStep()) return std::nullopt;
    const std::string text = select.getColumn(0).getString();
    // An open statement would keep other processes from writing.
    select.reset();
    Entry entry = entry_from(Json::parse(text, nullptr, /*allow_exceptions=*/false));
    entry.turn(inverse_of(symmetry));
    entry.require_legal_moves(game);
    return entry;
  });
}

void Book::put(const Game& game, Entry entry) {
  const Symmetry symmetry = to_stored(game.position());
  entry.turn(symmetry);
  database_->guarded([&] {
    SQLite::Statement insert(database_->sql,
                             "INSERT INTO positions VALUES (?1, ?2) "
                             "ON CONFLICT DO UPDATE SET entry = ?2 WHERE entry != ?2");
    insert.bind(1, key_of(game, symmetry));
    insert.bind(2, json_line(entry_json(entry)));
    insert.exec();
  });
}

void Book::at_once(const std::function<void()>& change) {
  std::optional<SQLite::Transaction> transaction;
  database_->guarded(
      [&] { transaction.emplace(database_->sql, SQLite::TransactionBehavior::IMMEDIATE); });
  change();
  database_->guarded([&] { transaction->commit(); });
}

}  // namespace tablut
