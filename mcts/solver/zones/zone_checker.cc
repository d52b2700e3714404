#include "mcts/solver/zones/zone_checker.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/captures.h"
#include "core/movement.h"
#include "core/notation.h"

namespace tablut {
namespace {

/// All that is known of a position.
struct Knowns {
  /// Black is wherever he may be, and the guards are only where they must be.
  Board worst;
  Bitboard clear;  ///< Of guards.

  Knowns(const Board& board, Bitboard without_guards) : worst(board), clear(without_guards) {}
  Knowns(const Variant& variant, const Zone& zone)
      : worst{variant.soldier_stops() - zone.barred - zone.guards - Bitboard::of(zone.king),
              zone.guards, zone.king},
        clear(zone.clear | Bitboard::of(zone.king) | ~variant.soldier_stops()) {}

  [[nodiscard]] bool lie_within(std::span<const Zone> zones) const {
    return std::ranges::any_of(
        zones, [&](const Zone& zone) { return zone.fits(worst) && (zone.clear - clear).none(); });
  }
};

std::optional<std::string> fault_of_white(const Variant& variant, const Zone& zone,
                                          std::span<const Zone> next) {
  const auto [worst, clear] = Knowns(variant, zone);
  if (variant.rules().encirclement && is_encircled(worst)) return "White may be encircled";
  const Board crowded{worst.black | (~clear - worst.guards), worst.guards, worst.king};
  if (!is_legal(variant, {crowded, Side::kWhite}, zone.move))
    return fmt::format("{} may be illegal", to_string(zone.move));
  Position after{worst, Side::kWhite};
  if (apply_move(variant, after, zone.move).win == Reason::kEscape) return std::nullopt;
  if (Knowns(after, (clear | Bitboard::of(zone.move.from())) - after.guards).lie_within(next))
    return std::nullopt;
  return fmt::format("no zone follows {}", to_string(zone.move));
}

/// After a soldier's arrival, each of `victims` is either gone, or has no soldier behind it.
bool is_answered(const Variant& variant, const Knowns& knowns, Square arrival, Bitboard victims,
                 std::span<const Zone> next) {
  if (victims.none()) return knowns.lie_within(next);
  const Bitboard victim = Bitboard::of(victims.first());
  Knowns gone = knowns;
  gone.worst.guards -= victim;
  gone.clear |= victim;
  if (!is_answered(variant, gone, arrival, victims - victim, next)) return false;

  const Bitboard soldier = Bitboard::of(arrival);
  if (attacks(variant, {soldier, victim, knowns.worst.king}, Side::kBlack, soldier).victims.any())
    return true;
  Knowns spared = knowns;
  spared.worst.black -= Bitboard::of(2 * victims.first() - arrival);
  return is_answered(variant, spared, arrival, victims - victim, next);
}

/// For a soldier that arrives along `path`, which it has found empty.
bool is_harmless(const Variant& variant, const Knowns& before, Square arrival, Bitboard path,
                 std::span<const Zone> next) {
  const Bitboard soldier = Bitboard::of(arrival);
  const Board worst{(before.worst.black - path) | soldier, before.worst.guards, before.worst.king};
  if (neighbours(soldier).has(worst.king) && king_traps(variant, worst).has(arrival)) return false;
  return is_answered(variant, {worst, before.clear | path}, arrival,
                     attacks(variant, worst, Side::kBlack, soldier).victims, next);
}

std::optional<std::string> fault_of_black(const Variant& variant, const Zone& zone,
                                          std::span<const Zone> next) {
  const Knowns before(variant, zone);
  const Bitboard white = before.worst.white();
  for (const Square to : variant.soldier_stops() - white) {
    // On most squares a soldier could do nothing even if it fell from the sky.
    if (is_harmless(variant, before, to, Bitboard::of(to), next)) continue;
    for (const Direction direction : kDirections) {
      Bitboard path = Bitboard::of(to);
      for (Bitboard head = step(path, direction) - white; head.any();
           head = step(head, direction) - white) {
        path |= head;
        const Move move(head.first(), to);
        if ((head & before.worst.black).any() &&
            is_legal(variant, {{head, zone.guards, zone.king}, Side::kBlack}, move) &&
            !is_harmless(variant, before, to, path, next)) {
          return fmt::format("no zone follows {}", to_string(move));
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> fault_of_step(const Variant& variant, const Zone& zone,
                                         std::span<const Zone> next) {
  if (!allows_zones(variant.rules())) return "zones do not hold under these rules";
  const auto follows = [&](const Zone& later) {
    return later.mover != zone.mover && later.plies < zone.plies;
  };
  if (zone.plies == 0 || !std::ranges::all_of(next, follows))
    return "it must lead to the other side's turn, nearer the end";
  return zone.mover == Side::kWhite ? fault_of_white(variant, zone, next)
                                    : fault_of_black(variant, zone, next);
}

// White plays by the quickest zone that holds. So each position is nearer the end than the last,
// and none comes twice. Only one from before the proof could end the game by coming again.
std::optional<std::string> fault_of_history(const Game& game, const ZoneProof& proof, int plies) {
  if (plies > game.safe_plies()) return "a limit of plies may end the game first";
  for (const Position& earlier : game.last_chances()) {
    const auto leads_there = [&](const ZoneStep& step) {
      return step.zone.plies < plies && step.zone.holds(earlier);
    };
    if (std::ranges::any_of(proof, leads_there))
      return fmt::format("it may repeat {}", to_string(earlier));
  }
  return std::nullopt;
}

std::optional<std::string> fault_of_proof(const Game& game, const ZoneProof& proof, int plies) {
  const Zone& first = proof.front().zone;
  if (game.over() || !first.holds(game.position())) return "the position is not in the first zone";
  if (first.plies > plies) return "the first zone takes longer than is claimed";
  std::vector<Zone> next;
  for (std::size_t id = 0; id < proof.size(); ++id) {
    next.clear();
    for (const ZoneId later : proof[id].next) next.push_back(proof[later].zone);
    if (const auto fault = fault_of_step(game.variant(), proof[id].zone, next))
      return fmt::format("in zone {}, {}", id + 1, *fault);
  }
  return fault_of_history(game, proof, first.plies);
}

}  // namespace tablut
