#include "mcts/solver/zones/tactician.h"

#include <algorithm>
#include <limits>

#include "core/captures.h"
#include "core/movement.h"
#include "core/tactics.h"
#include "mcts/solver/zones/attack.h"

namespace tablut {
namespace {

constexpr int kThreatPlies = 3;
constexpr std::int64_t kImitationNodes = 200;

/// The moves that might open a line for the king, his forks first.
MoveList likely_threats(const Variant& variant, const Position& position) {
  MoveList moves;
  if (const Bitboard reach = destinations(variant, position, position.king); reach.any()) {
    const Launches launches = king_launches(variant, position);
    for (const Square to : reach& launches.two_lines) moves.push_back({position.king, to});
    for (const Square to : (reach & launches.one_line) - launches.two_lines)
      moves.push_back({position.king, to});
  }
  Bitboard in_the_way;
  for (const Direction direction : kDirections) {
    const Bitboard line = variant.ray(position.king, direction);
    const Bitboard pieces = line & position.occupied();
    if ((line & variant.escapes()).any() && !pieces.several()) in_the_way |= pieces;
  }
  Bitboard captures = neighbours(in_the_way & position.black);
  if (captures.any()) captures &= attacks(variant, position, Side::kWhite, captures).from;
  for (const Square guard : captures.any() ? position.guards : in_the_way& position.guards) {
    const Bitboard wanted = in_the_way.has(guard) ? Bitboard::all() : captures;
    for (const Square to : destinations(variant, position, guard) & wanted)
      moves.push_back({guard, to});
  }
  return moves;
}

}  // namespace

FoundZone Tactician::escape(const Board& board, int first_direction) {
  const Bitboard occupied = board.black | board.guards;
  for (const Direction direction : std::span(kDirections).subspan(first_direction)) {
    const Bitboard line = variant_.ray(board.king, direction);
    if ((line & occupied).any() || (line & variant_.escapes()).none()) continue;
    FoundZone& id = escapes_[board.king][direction];
    if (!id) id = table_.add(escape_zone(variant_, board.king, direction), {});
    return id;
  }
  return std::nullopt;
}

FoundZone Tactician::known_win(const Position& position, int plies) {
  meter_.count_node();
  if (position.mover == Side::kWhite && plies >= 1) {
    if (const FoundZone found = escape(position)) return found;
  }
  return finder_.find(position, plies);
}

FoundZone Tactician::quick_win(const Position& position, int plies) {
  if (const FoundZone found = known_win(position, plies)) return found;
  if (plies < kThreatPlies) return std::nullopt;
  for (const Move move : likely_threats(variant_, position)) {
    if (const FoundZone found = win_by_threat(position, move, plies)) return found;
  }
  return std::nullopt;
}

template <typename Answer>
FoundZone Tactician::beat(Defence& defence, const Answer& answer) {
  while (!defence.is_beaten()) {
    const FoundZone found = answer(defence.answers_a_pass() ? defence.after(defence.open().back())
                                                            : defence.after_a_pass());
    if (!found) return std::nullopt;
    defence.answer(*found, table_[*found]);
  }
  return conclude(defence);
}

FoundZone Tactician::win_by_threat(const Position& position, Move move, int plies) {
  Position next = position;
  apply_move(variant_, next, move);
  const FoundZone line = escape(next);
  if (!line || Defence::is_hopeless(variant_, next)) return std::nullopt;
  Defence defence(variant_, next);
  // Of two lines, each answers the moves into the other, wherever they come from.
  for (int direction = 1; direction < std::ssize(kDirections); ++direction) {
    const FoundZone other = escape(next, direction);
    if (!other || other == line) continue;
    // The finder may offer a larger zone than the two lines would make.
    if (const FoundZone known = table_.find(next, plies - 1)) return win_by(position, move, *known);
    defence.answer(*line, table_[*line]);
    defence.answer(*other, table_[*other]);
    break;
  }
  const FoundZone beaten =
      beat(defence, [&](const Position& after) { return known_win(after, plies - 2); });
  return beaten ? win_by(position, move, *beaten) : std::nullopt;
}

FoundZone Tactician::imitate(ZoneId model, const Position& position, int plies) {
  imitation_ends_at_ = meter_.nodes() + kImitationNodes;
  return follow(model, position, plies);
}

FoundZone Tactician::follow(ZoneId model, const Position& position, int plies) {
  const Zone zone = table_[model];
  if (zone.plies <= kThreatPlies || zone.plies > plies || meter_.nodes() > imitation_ends_at_ ||
      !is_legal(variant_, position, zone.move)) {
    return std::nullopt;
  }
  Position next = position;
  apply_move(variant_, next, zone.move);
  const ZoneId its_next = table_.next(model).front();
  FoundZone beaten = table_[its_next].fits(next) ? its_next : known_win(next, plies - 1);
  if (!beaten && !Defence::is_hopeless(variant_, next)) {
    Defence defence(variant_, next);
    beaten = beat(defence, [&](const Position& after) -> FoundZone {
      const FoundZone like = likest(table_.next(its_next), after);
      if (like && table_[*like].fits(after)) return like;
      const FoundZone found = quick_win(after, plies - 2);
      return found || !like ? found : follow(*like, after, plies - 2);
    });
  }
  return beaten ? win_by(position, zone.move, *beaten) : std::nullopt;
}

FoundZone Tactician::likest(std::span<const ZoneId> zones, const Board& board) const {
  FoundZone best;
  std::pair<int, int> least{std::numeric_limits<int>::max(), 0};
  for (const ZoneId id : zones) {
    const Zone zone = table_[id];
    const int misfits = (zone.barred & board.black).count() +
                        2 * ((zone.guards - board.guards) | (zone.clear & board.guards)).count();
    if (zone.king != board.king || (misfits > 0 && zone.plies == 1)) continue;
    // A long plan has more ways round what is new.
    const std::pair<int, int> distance{misfits, misfits > 0 ? -zone.plies : zone.plies};
    if (distance >= least) continue;
    least = distance;
    best = id;
  }
  return best;
}

void Tactician::answer_known_replies(Defence& defence, int plies) {
  for (std::size_t i = 0; i < defence.open().size();) {
    if (const FoundZone found = known_win(defence.after(defence.open()[i]), plies)) {
      defence.answer(*found, table_[*found]);
    } else {
      ++i;
    }
  }
}

FoundZone Tactician::win_by(const Position& position, Move move, ZoneId next) {
  const std::optional<Zone> zone = zone_before(variant_, position, move, table_[next]);
  if (!zone) return std::nullopt;
  const ZoneId id = table_.add(*zone, {&next, 1});
  table_.file(id, position);
  return id;
}

ZoneId Tactician::conclude(const Defence& defence) {
  const ZoneId id = table_.add(defence.zone(), defence.answers());
  table_.file(id, defence.position());
  return id;
}

}  // namespace tablut
