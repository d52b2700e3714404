#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "tools/records/format.h"

// Chess's Portable Game Notation, with Tablut's moves.
namespace tablut {

/// The tags that every game has, but for the result, each with its name in a RecordedGame.
inline constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kPgnRoster{
    {{"Event", "event"},
     {"Site", "site"},
     {"Date", "date"},
     {"Round", "round"},
     {"White", kWhiteTag},
     {"Black", kBlackTag}}};

extern const Format kPgnFormat;

/// The whole record, as played under `variant`. A brace in a comment becomes an entity, and a
/// line break in a tag a space. Throws InputError if a move is illegal.
std::string to_pgn(const RecordedGame& record, const Variant& variant);

}  // namespace tablut
