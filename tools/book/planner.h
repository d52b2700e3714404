#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "tools/book/book_moves.h"
#include "tools/book/job.h"

namespace tablut {

/// Chooses the positions of a book that most want work, and takes in the results.
class Planner {
 public:
  /// The names of the jobs that are under way.
  using Busy = std::set<std::string>;

  explicit Planner(Book& book) : book_(book) {}
  virtual ~Planner() = default;

  /// Up to `count` jobs at or after the game's position, which it adds to `busy`. With none, and
  /// none under way, nothing is left to do.
  virtual std::vector<BookJob> plan(Game game, std::size_t count, Busy& busy) = 0;

  /// Adds to the entry of the game's position, and brings those on its way up to date. Others that
  /// lead there follow when they are next visited.
  void record(Game game, const Entry& news);

 protected:
  struct Visit {
    Entry entry;
    std::vector<BookMove> moves;
  };

  /// Brings the entry of the game's position up to date with those after it.
  Visit visit(Game& game, const Entry& news = {});
  /// Sets what this planner goes by, in an entry that has no proof.
  virtual void weigh(Entry& entry, Game& game, const std::vector<BookMove>& moves) = 0;

 private:
  Book& book_;
};

}  // namespace tablut
