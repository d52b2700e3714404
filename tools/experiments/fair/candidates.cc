#include "tools/experiments/fair/candidates.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "core/base/counted.h"
#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/text.h"
#include "core/notation.h"
#include "core/rule_sentences.h"
#include "core/symmetry.h"
#include "core/variant.h"

namespace tablut {
namespace {

/// Collects what one more change makes of a candidate.
class Neighbours {
 public:
  Neighbours(const RulesCandidate& parent, std::vector<RulesCandidate>& found)
      : parent_(parent), found_(found) {}

  void set_option(const std::string& key, const std::string& value) {
    Rules rules = parent_.rules;
    settings_of(rules).set(key, value);
    if (rule_sentences(rules) != rule_sentences(parent_.rules)) add(key + "=" + value, rules);
  }

  void change_pieces(Side side, const Latitude& latitude, std::span<const Bitboard> orbits) {
    const bool white = side == Side::kWhite;
    const Board& start = parent_.rules.start;
    const std::string_view piece = white ? "guard" : "soldier";
    const Bitboard own = start.soldiers(side);
    const auto place = [&](const std::string& change, Bitboard squares) {
      Rules rules = parent_.rules;
      (white ? rules.start.guards : rules.start.black) = squares;
      add(change, rules);
    };
    const auto is_allowed = [&](Bitboard squares) {
      return std::ranges::count(white ? latitude.guards : latitude.soldiers, squares.count()) > 0;
    };
    const auto is_empty = [&](Bitboard orbit) { return (orbit & start.occupied()).none(); };
    for (const Bitboard orbit : orbits) {
      const std::string pieces = counted(orbit.count(), piece);
      const std::string square = square_name(orbit.first());
      if (is_empty(orbit) && is_allowed(own | orbit))
        place(fmt::format("{} added at {}", pieces, square), own | orbit);
      if ((orbit & own).none()) continue;
      if (is_allowed(own - orbit))
        place(fmt::format("{} taken from {}", pieces, square), own - orbit);
      for (const Bitboard target : orbits) {
        if (!latitude.layout || !is_empty(target) || target.count() != orbit.count()) continue;
        place(fmt::format("{} moved from {} to {}", pieces, square, square_name(target.first())),
              (own - orbit) | target);
      }
    }
  }

 private:
  void add(const std::string& change, const Rules& rules) {
    found_.push_back({{parent_.changes == 0 ? change : parent_.name + "; " + change, rules},
                      parent_.changes + 1});
  }

  const RulesCandidate& parent_;
  std::vector<RulesCandidate>& found_;
};

bool is_playable(const Rules& rules) {
  try {
    const Variant variant(rules);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

/// By digests, since std::shuffle differs between libraries, and a search must find its work again.
void put_in_drawn_order(std::span<RulesCandidate> candidates, std::uint64_t seed) {
  std::ranges::sort(candidates, {},
                    [&](const RulesCandidate& one) { return digest_of(one.name, seed); });
}

void declare_counts(Settings& settings, std::string_view key, std::vector<int>& counts) {
  settings.text(
      key, nullptr,
      [&counts](std::string_view text) {
        counts.clear();
        for (const std::string_view word : split(text, ", "))
          counts.push_back(parse_number(word, 0, kSquareCount - 1));
      },
      "The numbers of them that there may be.");
}

}  // namespace

void Latitude::declare(Settings& settings) {
  Rules any;
  for (const std::string& key : settings_of(any).names()) {
    const auto set = [this, key](std::string_view text) {
      std::vector<std::string>& values = options[key] = {};
      for (const std::string_view word : split(text, ", ")) {
        Rules rules;
        settings_of(rules).set(key, word);
        values.push_back(key == "start" ? std::string(word) : lower_case(word));
      }
    };
    settings.text(key, nullptr, set, "The values that it may take.");
  }
  settings.flag("layout", layout, "Whether a symmetric set of pieces may move.");
  declare_counts(settings, "guards", guards);
  declare_counts(settings, "soldiers", soldiers);
}

std::vector<RulesCandidate> candidates_near(const Rules& base, const Latitude& latitude,
                                            int most_changes, std::size_t count,
                                            std::uint64_t seed) {
  std::vector<RulesCandidate> chosen{{{describe(base), base}, 0}};
  std::set<std::string> seen{to_toml(base)};
  for (int changes = 1; changes <= most_changes && chosen.size() < count; ++changes) {
    std::vector<RulesCandidate> found;
    std::vector<RulesCandidate> layouts;
    for (const RulesCandidate& parent : chosen) {
      if (parent.changes + 1 != changes) continue;
      for (const auto& [key, values] : latitude.options) {
        for (const std::string& value : values) Neighbours(parent, found).set_option(key, value);
      }
      const std::vector<Bitboard> orbits =
          orbits_of(symmetries_of({parent.rules.start, Side::kWhite}));
      for (const Side side : {Side::kWhite, Side::kBlack})
        Neighbours(parent, layouts).change_pieces(side, latitude, orbits);
    }
    const std::size_t in_order = changes == 1 ? found.size() : 0;
    std::ranges::move(layouts, std::back_inserter(found));
    put_in_drawn_order(std::span(found).subspan(in_order), seed);
    for (RulesCandidate& one : found) {
      if (seen.insert(to_toml(one.rules)).second && is_playable(one.rules))
        chosen.push_back(std::move(one));
    }
  }
  return chosen;
}

}  // namespace tablut
