#include "tools/engine/reliability.h"

#include <fmt/format.h>

#include <filesystem>

#include "core/base/builtin.h"
#include "core/base/counted.h"
#include "core/base/text.h"
#include "models/checkpoint.h"

namespace tablut {
namespace {

/// A verdict of this size is the one that people act on.
constexpr double kTellingScore = 0.8;

/// Empty if there is none.
std::string measured_sentence(const Model& model, const Rules& rules) {
  // A file or a run may have a shipped network's name.
  if (std::error_code ignored; std::filesystem::exists(model.name(), ignored)) return {};
  const std::string shipped = shipped_as(lower_case(model.name())).value_or("");
  for (const std::string_view line : split(builtin_text("calibration", "shipped").value(), "\n")) {
    const Json measured = Json::parse(line);
    if (measured["model"] != shipped || measured["rules"] != describe(rules)) continue;
    for (const Json& band : measured["bands"]) {
      if (band["range"][0] <= kTellingScore && kTellingScore < band["range"][1])
        return fmt::format("{} against itself, at {} visits.", describe_band(band),
                           measured["visits"].get<int>());
    }
  }
  return {};
}

}  // namespace

std::string describe_band(const Json& band) {
  const auto percent = [](const Json& share) {
    return fmt::format("{:.0f}%", 100 * share.get<double>());
  };
  return fmt::format("Where it gave a side {}, that side scored {} ({} to {}) in {}",
                     percent(band["forecast"]), percent(band["score"]),
                     percent(band["interval"][0]), percent(band["interval"][1]),
                     counted(band["games"].get<int>(), "game"));
}

std::string reliability_of(const Model& model, const Rules& rules, bool is_sharpened) {
  if (!model.knows(rules)) {
    return trained_for_others("It", model.rules().value(), rules) +
           ". Its chances may be far off, and even favour the wrong side. Proven wins still hold.";
  }
  if (!is_sharpened)
    return "These chances allow for slips, so they understate a lead between strong players.";
  if (std::string sentence = measured_sentence(model, rules); !sentence.empty()) return sentence;
  return "Its chances have not been tested against games; 'tablut calibrate' does that.";
}

}  // namespace tablut
