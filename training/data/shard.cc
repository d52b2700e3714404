#include "training/data/shard.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "core/base/error.h"
#include "core/fort.h"
#include "core/game_text.h"
#include "core/limits.h"
#include "core/movement.h"

namespace tablut {
namespace {

struct Counts {
  std::size_t games;
  std::size_t plies;
  std::size_t positions;
  std::size_t policy_entries;
  std::size_t rule_sets;
  std::size_t rule_bytes;
};

Counts read_counts(const Hdf5Reader& file) {
  const auto count = [&](const char* name, std::int64_t most) {
    return static_cast<std::size_t>(file.count(name, most));
  };
  const bool mixed = file.has_attribute("rule_set_count");
  constexpr std::int64_t kMostRuleBytes = 1024 * kMaxShardPlies;
  return {.games = count("game_count", kMaxShardPlies),
          .plies = count("ply_count", kMaxShardPlies),
          .positions = count("position_count", kMaxShardPlies),
          .policy_entries = count("policy_count", kMaxShardPlies * std::int64_t{kMaxPolicyMoves}),
          .rule_sets = mixed ? count("rule_set_count", kMaxShardPlies) : 0,
          .rule_bytes = mixed ? count("rule_byte_count", kMostRuleBytes) : 0};
}

using Offsets = std::vector<std::uint32_t>;
using Bytes = std::vector<std::uint8_t>;

/// The datasets of a shard. Row `i` of a table owns the rows from offsets[i] to offsets[i + 1].
struct Columns {
  std::vector<std::uint64_t> number, checkpoint;
  Bytes start, result, reason;
  Offsets ply_offsets{0}, position_offsets{0}, policy_offsets{0};
  Bytes moves, policy_moves;
  std::vector<float> chances;
  std::vector<std::uint16_t> policy_shares;
  std::vector<std::uint32_t> rule_set;
  Offsets rule_offsets{0};
  Bytes rule_text;

  /// Calls `visit` with each dataset's path, values and shape.
  template <typename Visit>
  void for_each(const Counts& counts, const Visit& visit) {
    visit("games/number", number, {counts.games});
    visit("games/checkpoint", checkpoint, {counts.games});
    visit("games/start", start, {counts.games});
    visit("games/result", result, {counts.games});
    visit("games/reason", reason, {counts.games});
    visit("games/ply_offsets", ply_offsets, {counts.games + 1});
    visit("games/position_offsets", position_offsets, {counts.games + 1});
    visit("plies/move", moves, {counts.plies, 2});
    visit("positions/chances", chances, {counts.positions, 3});
    visit("positions/policy_offsets", policy_offsets, {counts.positions + 1});
    visit("policy/move", policy_moves, {counts.policy_entries, 2});
    visit("policy/share", policy_shares, {counts.policy_entries});
    if (counts.rule_sets == 0) return;
    visit("games/rule_set", rule_set, {counts.games});
    visit("rule_sets/offsets", rule_offsets, {counts.rule_sets + 1});
    visit("rule_sets/toml", rule_text, {counts.rule_bytes});
  }
};

void append_move(Bytes& column, Move move) {
  column.push_back(move.from());
  column.push_back(move.to());
}

void append_game(Columns& columns, const ShardGame& game) {
  columns.number.push_back(game.number);
  columns.checkpoint.push_back(game.checkpoint);
  columns.start.push_back(static_cast<std::uint8_t>(game.start));
  columns.result.push_back(static_cast<std::uint8_t>(game.outcome.result));
  columns.reason.push_back(static_cast<std::uint8_t>(game.outcome.reason));
  columns.ply_offsets.push_back(columns.ply_offsets.back() + game.moves.size());
  columns.position_offsets.push_back(columns.position_offsets.back() + game.decisions.size());
  for (const Move move : game.moves) append_move(columns.moves, move);
  for (const Decision& decision : game.decisions) {
    const auto [white, draw, black] = decision.chances;
    columns.chances.insert(columns.chances.end(), {white, draw, black});
    columns.policy_offsets.push_back(columns.policy_offsets.back() + decision.policy.size());
    for (const auto& [move, share] : decision.policy) {
      append_move(columns.policy_moves, move);
      columns.policy_shares.push_back(std::lround(share * kShareParts));
    }
  }
}

/// Gives each game the number of its rules: 0 for the shard's own, and the others from 1.
void append_rules(Columns& columns, const Shard& shard) {
  std::vector<Rules> sets{shard.rules};
  for (const ShardGame& game : shard.games) {
    columns.rule_set.push_back(std::ranges::find(sets, game.rules) - sets.begin());
    if (columns.rule_set.back() < sets.size()) continue;
    const std::string toml = to_toml(sets.emplace_back(game.rules));
    columns.rule_text.insert(columns.rule_text.end(), toml.begin(), toml.end());
    columns.rule_offsets.push_back(columns.rule_text.size());
  }
}

[[noreturn]] void refuse(std::string_view fault) { throw InputError("{}", fault); }

/// Small enough to be inlined, since it is called for every move of every policy.
void require(bool holds, std::string_view fault) {
  if (!holds) refuse(fault);
}

void check_offsets(const Offsets& offsets, std::size_t rows) {
  require(offsets.front() == 0 && offsets.back() == rows && std::ranges::is_sorted(offsets),
          "its offsets do not fit its columns");
}

Move move_in(const Bytes& column, std::size_t row) {
  require(std::max(column[2 * row], column[2 * row + 1]) < kSquareCount, "a move is off the board");
  return {column[2 * row], column[2 * row + 1]};
}

Decision decision_in(const Columns& columns, std::size_t row, const Game& game, Move played) {
  Decision decision = Decision::only(played);
  const float* chances = &columns.chances[3 * row];
  decision.chances = {.white = chances[0], .draw = chances[1], .black = chances[2]};
  constexpr float kRounding = 0.01F;
  require(std::min({chances[0], chances[1], chances[2]}) > -kRounding &&
              std::abs(chances[0] + chances[1] + chances[2] - 1) < kRounding,
          "a position's chances do not sum to 1");
  const std::size_t first = columns.policy_offsets[row];
  const std::size_t size = columns.policy_offsets[row + 1] - first;
  require(size <= kMaxPolicyMoves, "a policy holds too many moves");
  decision.policy.resize(size);
  // Each piece's destinations are found once, and not for each of its moves.
  const Position& position = game.position();
  std::array<Bitboard, kSquareCount> reach;
  for (const Square from : position.pieces(position.mover))
    reach[from] = destinations(game.variant(), position, from);
  for (std::size_t i = 0; i < size; ++i) {
    const Move move = move_in(columns.policy_moves, first + i);
    require(reach[move.from()].has(move.to()), "a policy holds an illegal move");
    decision.policy[i] = {move, static_cast<float>(columns.policy_shares[first + i]) / kShareParts};
  }
  return decision;
}

ShardGame game_in(const Columns& columns, std::size_t row, const Variant& variant) {
  const std::size_t plies = columns.ply_offsets[row + 1] - columns.ply_offsets[row];
  const std::size_t searched = columns.position_offsets[row + 1] - columns.position_offsets[row];
  require(searched <= plies, "it has more positions than moves");
  require(plies <= kMaxGamePlies, "it is too long");
  require(columns.start[row] < kStartNames.size(), "its kind of start is unknown");
  ShardGame record{.rules = variant.rules(),
                   .number = columns.number[row],
                   .checkpoint = columns.checkpoint[row],
                   .start = static_cast<Start>(columns.start[row]),
                   .outcome = {static_cast<Result>(columns.result[row]),
                               static_cast<Reason>(columns.reason[row])},
                   .moves = {},
                   .decisions = {}};
  record.decisions.reserve(searched);
  Game game(variant);
  std::size_t position = columns.position_offsets[row];
  for (std::size_t ply = 0; ply < plies; ++ply) {
    const Move move = move_in(columns.moves, columns.ply_offsets[row] + ply);
    if (ply + searched >= plies) {
      record.decisions.push_back(decision_in(columns, position++, game, move));
    }
    game.play_checked(move);
  }
  const bool by_fort = !game.over() && record.outcome.reason == Reason::kFort;
  const std::optional<Outcome> end =
      by_fort ? outcome_by_fort(variant, game.position()) : game.outcome();
  require(record.outcome == end.value_or(Outcome{Result::kDraw, Reason::kPlyLimit}),
          "its result is not what its moves lead to");
  record.moves = game.moves();
  return record;
}

/// A file's content, with its games not yet checked.
struct StoredShard {
  explicit StoredShard(const std::filesystem::path& source) : path(source) {
    read_hdf5({source}, kShardFormat, [&](const Hdf5Reader& file) {
      add_rule_set(file.attribute<std::string>("rules"));
      const Counts counts = read_counts(file);
      columns.for_each(
          counts, [&]<typename T>(const char* name, std::vector<T>& values, const Shape& shape) {
            values = file.dataset<T>(name, shape);
          });
      check_offsets(columns.ply_offsets, counts.plies);
      check_offsets(columns.position_offsets, counts.positions);
      check_offsets(columns.policy_offsets, counts.policy_entries);
      check_offsets(columns.rule_offsets, counts.rule_bytes);
      const auto text = columns.rule_text.begin();
      for (std::size_t i = 0; i < counts.rule_sets; ++i)
        add_rule_set({text + columns.rule_offsets[i], text + columns.rule_offsets[i + 1]});
      columns.rule_set.resize(counts.games);
      for (const std::uint32_t set : columns.rule_set)
        require(set < rule_sets.size(), "a game's rules are missing");
    });
  }

  void add_rule_set(const std::string& toml) {
    rule_sets.push_back(Variant(from_toml<Rules>(toml)).rules());
  }

  Shard operator()() const {
    Shard shard{.rules = rule_sets.front(), .games = {}};
    Variant variant(shard.rules);
    try {
      for (std::size_t row = 0; row < columns.number.size(); ++row) {
        const Rules& rules = rule_sets[columns.rule_set[row]];
        if (rules != variant.rules()) variant = Variant(rules);
        shard.games.push_back(game_in(columns, row, variant));
      }
    } catch (const InputError& error) {
      throw DamagedFile("{}: game {}: {}", path, shard.games.size() + 1, error.what());
    }
    return shard;
  }

  std::string path;
  std::vector<Rules> rule_sets;
  Columns columns;
};

}  // namespace

void write_shard(const std::filesystem::path& path, const Shard& shard) {
  Columns columns;
  for (const ShardGame& game : shard.games) append_game(columns, game);
  append_rules(columns, shard);
  const Counts counts{.games = shard.games.size(),
                      .plies = columns.ply_offsets.back(),
                      .positions = columns.position_offsets.back(),
                      .policy_entries = columns.policy_offsets.back(),
                      .rule_sets = columns.rule_offsets.size() - 1,
                      .rule_bytes = columns.rule_text.size()};
  write_hdf5(path, kShardFormat, [&](Hdf5Writer& file) {
    file.attribute("rules", to_toml(shard.rules));
    file.attribute("game_count", static_cast<std::int64_t>(counts.games));
    file.attribute("ply_count", static_cast<std::int64_t>(counts.plies));
    file.attribute("position_count", static_cast<std::int64_t>(counts.positions));
    file.attribute("policy_count", static_cast<std::int64_t>(counts.policy_entries));
    if (counts.rule_sets > 0) {
      file.attribute("rule_set_count", static_cast<std::int64_t>(counts.rule_sets));
      file.attribute("rule_byte_count", static_cast<std::int64_t>(counts.rule_bytes));
    }
    columns.for_each(counts, [&](const char* name, const auto& values, const Shape& shape) {
      file.dataset(name, values, shape);
    });
  });
}

Shard read_shard(const std::filesystem::path& path, const std::optional<Rules>& only) {
  return load_shard(path, only)();
}

std::function<Shard()> load_shard(const std::filesystem::path& path,
                                  const std::optional<Rules>& only) {
  StoredShard stored(path);
  for (const Rules& rules : stored.rule_sets) {
    if (!only || rules == only) continue;
    throw InputError("{}: its rules are {}, and the run's are {}", path.string(), describe(rules),
                     describe(*only));
  }
  return stored;
}

ShardSize read_shard_size(const std::filesystem::path& path) {
  ShardSize size;
  read_hdf5({path}, kShardFormat, [&](const Hdf5Reader& file) {
    const Counts counts = read_counts(file);
    size = {.games = static_cast<std::int64_t>(counts.games),
            .positions = static_cast<std::int64_t>(counts.positions)};
  });
  return size;
}

}  // namespace tablut
