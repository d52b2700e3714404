#include "tools/records/writer.h"

#include <algorithm>

#include "tools/records/move_list.h"
#include "tools/records/otg.h"
#include "tools/records/pgn.h"

namespace tablut {

const std::array<GameWriter, 3> kGameWriters{{{"moves", to_move_list, true, "Rules: unknown\n"},
                                              {"otg", to_otg, false, ""},
                                              {"pgn", to_pgn, true, ""}}};

const GameWriter& writer_for(const std::filesystem::path& path, std::string_view fallback) {
  const std::string extension = lower_case(path.extension().string());
  for (const GameWriter& writer : kGameWriters) {
    if (extension == fmt::format(".{}", writer.name)) return writer;
  }
  return *std::ranges::find(kGameWriters, fallback, &GameWriter::name);
}

std::string games_text(const GameWriter& writer, std::span<const RecordedGame> records,
                       const Warn& warn) {
  if (records.size() > 1 && !writer.holds_many) {
    throw InputError("{} holds one game, and there are {}: choose one with --game N, or write pgn",
                     writer.name, records.size());
  }
  if (writer.name == "otg" && records.front().rules_assumed)
    warn("the game names no rules, so OpenTafl will not open its record; name them with --rules");
  std::string text;
  for (const RecordedGame& record : records) {
    if (!text.empty()) text += '\n';
    if (record.rules_assumed && records.size() > 1) text += writer.no_rules;
    text += writer.write(record, Variant(record.rules.value()));
  }
  return text;
}

}  // namespace tablut
