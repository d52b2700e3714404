#include "tools/records/pgn_tags.h"

#include <algorithm>

#include "tools/records/pgn.h"
#include "tools/records/rules_text.h"

namespace tablut {
namespace {

void take_rules(const std::string& value, RecordedGame& record) {
  if (value.empty() || value == "?" || lower_case(value) == "tablut") return;
  try {
    record.rules = contains(value, "dim:") ? from_opentafl(value) : parse_description(value);
  } catch (const InputError& error) {
    record.foreign_rules = error.what();
  }
}

/// The Ruleset tag of gmathix/Tablut is a sum: 1 for its base game, 2 and 4 for limits on the
/// king's moves, 8 for escape to the corners, and 16 for Ashton's rules.
void take_numbered_rules(const std::string& value, RecordedGame& record) {
  if (value == "16" || value == "17") {
    record.rules = load_rules("ashton");
  } else if (value != "1") {
    record.foreign_rules =
        fmt::format("the Ruleset {} is no preset, as 17 is ashton", excerpt(value));
  }
}

}  // namespace

std::string_view pgn_tag_name(std::string_view tag) {
  return trimmed(tag.substr(1, tag.find_first_of("\"]") - 1));
}

void PgnTags::take(std::string_view tag, RecordedGame& record) {
  const std::size_t open = tag.find('"');
  const std::size_t close = tag.rfind('"');
  if (open == close) throw InputError("the tag {} is not [Name \"value\"]", excerpt(tag));
  std::string name = lower_case(pgn_tag_name(tag));
  if (name == "swedishplayer") name = "white";
  if (name == "moscoviteplayer") name = "black";
  const std::string value = unescaped(tag.substr(open + 1, close - open - 1));
  const std::string bare(trimmed(value));
  const auto known = std::ranges::find_if(
      kPgnRoster, [&](const auto& names) { return lower_case(names.first) == name; });
  const std::optional<Rules> earlier = record.rules;
  any_ = true;
  if (name == "result") {
    record.result = parse_result(bare);
  } else if (name == "variant") {
    set_variant(record, bare);
  } else if (name == "ruleset" && is_made_of(bare, kDigits)) {
    take_numbered_rules(bare, record);
  } else if (name == "rules" || name == "ruleset") {
    take_rules(bare, record);
  } else if (name == "startingside") {
    first_ = bare == "0" ? Side::kWhite : side_from(bare == "1" ? "b" : bare);
  } else if (name == "fen") {
    position_ = value;
  } else if (known != kPgnRoster.end()) {
    if (!value.empty() && !is_made_of(value, "?.")) add_tag(record, known->second, value);
  } else if (name != "setup") {
    add_tag(record, name == kTerminationTag ? name : pgn_tag_name(tag), value);
  }
  if (earlier && record.rules != earlier)
    throw InputError("its tags name both {} and {}", describe(*earlier), describe(*record.rules));
}

void PgnTags::finish(RecordedGame& record) const {
  if (position_) {
    naming_source("the FEN tag", [&] { set_start(record, *position_); });
  }
  if (!first_ || (position_ && split(*position_).size() > 1)) return;
  const Board board = record.start ? static_cast<const Board&>(*record.start)
                                   : record.rules.value_or(Rules()).start;
  record.start = Position{board, *first_};
  record.mover_assumed = false;
}

}  // namespace tablut
