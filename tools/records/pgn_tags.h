#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "tools/records/record.h"

namespace tablut {

/// The name in `[Name "value"]`.
std::string_view pgn_tag_name(std::string_view tag);

/// Reads a game's tags, which may come in any order, into its record. Throws InputError.
class PgnTags {
 public:
  /// `tag` has its brackets.
  void take(std::string_view tag, RecordedGame& record);
  /// Sets the start, which depends on the rules.
  void finish(RecordedGame& record) const;

  [[nodiscard]] bool any() const { return any_; }

 private:
  std::optional<std::string> position_;
  std::optional<Side> first_;
  bool any_ = false;
};

}  // namespace tablut
