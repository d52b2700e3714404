#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/outcome.h"
#include "core/rules.h"

namespace tablut {

struct RuleSentence {
  std::string_view topic;
  std::string text;

  bool operator==(const RuleSentence&) const = default;
};

/// The rules in plain words. The topics are the same, in the same order, for all rules.
std::vector<RuleSentence> rule_sentences(const Rules& rules);

/// What each side is playing for, to come before all else.
std::string aim_sentence(const Rules& rules);

/// Why a game ended, for someone who is learning the rules: "The king reached the edge."
std::string explain(Outcome outcome, const Rules& rules);

}  // namespace tablut
