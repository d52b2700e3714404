#include "tools/arena/reason_counts.h"

#include <fmt/ranges.h>

#include <vector>

namespace tablut {

Json reasons_json(const ReasonCounts& counts) {
  Json json;
  for (std::size_t i = 0; i < counts.size(); ++i) json[kReasonNames[i]] = counts[i];
  return json;
}

std::string describe_reasons(const ReasonCounts& counts) {
  std::vector<std::string> words;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0)
      words.push_back(fmt::format("{} {}", kReasonNames[i], fmt::group_digits(counts[i])));
  }
  return fmt::to_string(fmt::join(words, ", "));
}

}  // namespace tablut
