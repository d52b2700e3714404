#include "mcts/solver/certificate.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <limits>
#include <set>
#include <span>
#include <stdexcept>

#include "core/base/error.h"
#include "core/base/number.h"
#include "core/base/text.h"
#include "core/game_text.h"
#include "core/notation.h"
#include "core/outcome.h"
#include "mcts/solver/zones/zone_text.h"

namespace tablut {
namespace {

constexpr std::string_view kFormat = "tablut-proof";
constexpr std::uint32_t kVersion = 2;

/// The lines of a file that say something, from the one that names the format.
class Lines {
 public:
  explicit Lines(std::string_view text) : lines_(lines_of(text)) {
    while (!done() && lower_case(words().front()) != kFormat) ++next_;
    if (done()) throw InputError("not a proof: no line begins with '{}'", kFormat);
  }

  bool done() {
    while (next_ < lines_.size() && content().empty()) ++next_;
    return next_ == lines_.size();
  }

  /// Whether the next line is this word alone, which it then passes.
  bool skip(std::string_view word) {
    if (done() || lower_case(content()) != word) return false;
    ++next_;
    return true;
  }

  /// Hands `read` the rest of the next line, which must begin with `label`.
  template <typename Read>
  void take(std::string_view label, const Read& read) {
    if (done()) throw InputError("it ends before the line '{}'", label);
    naming_source(fmt::format("line {}", next_ + 1), [&] {
      const std::string_view first = words().front();
      if (lower_case(first) != label) {
        throw InputError("expected '{}', but found {}", label, excerpt(first));
      }
      read(trimmed(content().substr(first.size())));
    });
    ++next_;
  }

 private:
  [[nodiscard]] std::string_view content() const {
    return trimmed(lines_[next_].substr(0, lines_[next_].find('#')));
  }
  [[nodiscard]] std::vector<std::string_view> words() const { return split(content()); }

  std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
};

std::uint32_t number_from(std::string_view word) {
  return parse_number(word, 0U, std::numeric_limits<std::uint32_t>::max());
}

Step step_from(std::string_view text) {
  Step step;
  std::set<std::optional<Move>> seen;
  for (const std::string_view word : split(text)) {
    const std::vector<std::string_view> halves = split(word, ":");
    if (halves.size() != 2) throw InputError("{} is not MOVE:STEP", excerpt(word));
    const auto move = halves[0] == "*" ? std::nullopt : std::optional(move_from(halves[0]));
    if (!seen.insert(move).second) throw InputError("{} is there twice", excerpt(halves[0]));
    if (move) {
      step.branches.push_back({*move, number_from(halves[1])});
    } else {
      step.otherwise = number_from(halves[1]);
    }
  }
  return step;
}

void read_claim(Lines& lines, Certificate& claim) {
  lines.take("rules", [&](std::string_view text) {
    const Settings settings = settings_of(claim.rules);
    for (const std::string_view assignment : split(text)) settings.assign(assignment);
  });
  lines.take("start",
             [&](std::string_view text) { claim.start = parse_position(text, claim.rules.first); });
  lines.take("history", [&](std::string_view text) {
    const std::vector<std::string_view> words = split(text);
    require_game_length(std::ssize(words));
    std::ranges::transform(words, std::back_inserter(claim.history), move_from);
  });
  lines.take("winner", [&](std::string_view text) { claim.winner = side_from(text); });
  lines.take("plies", [&](std::string_view text) {
    const std::uint32_t plies = number_from(text);
    if (plies > kMaxProofPlies) throw InputError("the limit is {} plies", kMaxProofPlies);
    claim.plies = static_cast<int>(plies);
  });
}

void require_every_step(std::span<const Step> steps) {
  for (std::size_t id = 0; id < steps.size(); ++id) {
    StepId highest = steps[id].otherwise;
    for (const Branch& branch : steps[id].branches) highest = std::max(highest, branch.next);
    if (highest >= steps.size()) {
      throw InputError("step {} leads to step {}, which is missing", id, highest);
    }
  }
}

void read_steps(Lines& lines, std::vector<Step>& steps) {
  steps.emplace_back();
  do {
    lines.take(fmt::to_string(steps.size()),
               [&](std::string_view line) { steps.push_back(step_from(line)); });
  } while (!lines.done());
  require_every_step(steps);
}

void read_zones(Lines& lines, ZoneProof& zones) {
  do {
    lines.take(fmt::to_string(zones.size() + 1),
               [&](std::string_view line) { zones.push_back(zone_step_from(line)); });
  } while (!lines.done());
  for (std::size_t id = 0; id < zones.size(); ++id) {
    for (const ZoneId later : zones[id].next) {
      if (later >= zones.size())
        throw InputError("zone {} leads to zone {}, which is missing", id + 1, later + 1);
    }
  }
}

}  // namespace

StepId Step::after(Move reply) const {
  const auto listed = std::ranges::find(branches, reply, &Branch::move);
  return listed != branches.end() ? listed->next : otherwise;
}

std::string to_text(const Certificate& certificate) {
  std::string text = fmt::format("{} {}\nrules", kFormat, kVersion);
  const auto out = std::back_inserter(text);
  Rules rules = certificate.rules;
  for (const auto& [key, value] : settings_of(rules).values()) {
    fmt::format_to(out, " {}={}", key, value);
  }
  fmt::format_to(out, "\nstart {}\nhistory", to_string(certificate.start));
  for (const Move move : certificate.history) fmt::format_to(out, " {}", to_string(move));
  fmt::format_to(out, "\nwinner {}\nplies {}\n", name_of(win_for(certificate.winner)),
                 certificate.plies);
  for (std::size_t id = 1; id < certificate.steps.size(); ++id) {
    const Step& step = certificate.steps[id];
    fmt::format_to(out, "{}", id);
    for (const auto& [move, next] : step.branches) {
      fmt::format_to(out, " {}:{}", to_string(move), next);
    }
    if (step.otherwise != kLastStep) fmt::format_to(out, " *:{}", step.otherwise);
    text += '\n';
  }
  if (!certificate.zones.empty()) text += "zones\n";
  for (std::size_t id = 0; const ZoneStep& step : certificate.zones)
    fmt::format_to(out, "{} {}\n", ++id, to_text(step));
  if (text.size() > kMaxProofBytes) {
    throw std::runtime_error(
        fmt::format("the proof is larger than the limit of {} MiB", kMaxProofBytes >> 20));
  }
  return text;
}

Certificate parse_certificate(std::string_view text) {
  Lines lines(text);
  lines.take(kFormat, [](std::string_view version) {
    if (number_from(version) == 0 || number_from(version) > kVersion) {
      throw InputError("the format is version {}, and this program reads up to {}", version,
                       kVersion);
    }
  });
  Certificate certificate;
  read_claim(lines, certificate);
  if (lines.skip("zones")) {
    read_zones(lines, certificate.zones);
  } else {
    read_steps(lines, certificate.steps);
  }
  return certificate;
}

Certificate read_certificate(const std::filesystem::path& path) {
  const std::string text = read_text_file(path, kMaxProofBytes);
  return naming_source(path.string(), [&] { return parse_certificate(text); });
}

}  // namespace tablut
