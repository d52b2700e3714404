#include "tools/analysis/remark.h"

#include <fmt/format.h>

#include <utility>

#include "core/base/number.h"
#include "core/base/text.h"
#include "core/notation.h"
#include "tools/analysis/wording.h"

namespace tablut {
namespace {

constexpr std::string_view kSignature = "tablut review: ";
constexpr std::string_view kLostHere = " The game was lost here.";
constexpr std::string_view kTurnedHere = " This was the turning point.";

/// The reverse of `remark_on`, after the signature.
class RemarkReader {
 public:
  explicit RemarkReader(std::string_view text) : rest_(text) {}

  std::optional<Remark> remark() {
    const std::optional<Verdict> played = verdict();
    if (!played || !take(".")) return std::nullopt;
    const std::string_view before = rest_;
    Remark found = with_fault(*played).value_or(Remark{*played});
    if (!found.fault) rest_ = before;
    if (!take(kLostHere)) take(kTurnedHere);
    return found;
  }

  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  bool take(std::string_view words) {
    if (!rest_.starts_with(words)) return false;
    rest_.remove_prefix(words.size());
    return true;
  }

  std::string_view take_any_of(std::string_view letters) {
    const std::string_view taken = rest_.substr(0, rest_.find_first_not_of(letters));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool percent(std::string_view lead, float& share) {
    const std::optional<double> number =
        take(lead) ? decimal_in(take_any_of("0123456789.")) : std::nullopt;
    share = static_cast<float>(number.value_or(0) / 100);
    return number && *number <= 100 && take("%");
  }

  static Verdict proven(Result result, std::uint16_t plies, bool exact) {
    return {Chances::certain(result), Proof{result, plies}, exact};
  }

  std::optional<Verdict> verdict() {
    if (take("a proven draw")) return proven(Result::kDraw, 0, /*exact=*/false);
    for (const Side side : {Side::kWhite, Side::kBlack}) {
      if (!take(fmt::format("{} wins in ", name_of(side)))) continue;
      const bool exact = !take("at most ");
      const auto plies = integer_in<std::uint16_t>(take_any_of(kDigits));
      if (!plies || !(take(" plies") || take(" ply"))) return std::nullopt;
      return proven(win_for(side), *plies, exact);
    }
    Chances chances;
    if (percent("White ", chances.white) && percent(", draw ", chances.draw) &&
        percent(", Black ", chances.black)) {
      return Verdict{chances};
    }
    return std::nullopt;
  }

  std::optional<Remark> with_fault(const Verdict& played) {
    if (!take(" This ")) return std::nullopt;
    std::size_t fault = 0;
    while (fault < kFaultNames.size() && !take(kFaultNames[fault])) ++fault;
    float loss = 0;
    if (fault == kFaultNames.size() || !percent(" loses ", loss) || !take(". Best was ")) {
      return std::nullopt;
    }
    const std::optional<Move> move = parse_move(take_any_of("abcdefghi123456789-"));
    const std::optional<Verdict> worth = move && take(": ") ? verdict() : std::nullopt;
    if (!worth || !take(".")) return std::nullopt;
    return Remark{played, Choice{*worth, {*move}}, static_cast<Fault>(fault)};
  }

  std::string_view rest_;
};

}  // namespace

std::string remark_on(const MoveReview& move, bool turning, std::optional<Result> result) {
  std::string remark = fmt::format("{}{}.", kSignature, describe(move.played));
  if (const auto fault = move.fault()) {
    remark += fmt::format(" This {} loses {:.0f}%. Best was {}: {}.", name_of(*fault),
                          100 * move.loss(), to_string(move.best.move()), describe(move.best));
  }
  if (turning) remark += result == win_for(opponent(move.mover)) ? kLostHere : kTurnedHere;
  return remark;
}

std::optional<Remark> take_remark(std::string& comment) {
  std::optional<Remark> last;
  std::string kept;
  std::string_view rest = comment;
  for (std::size_t at = 0; (at = rest.find(kSignature, at)) != std::string_view::npos;) {
    RemarkReader reader(rest.substr(at + kSignature.size()));
    std::optional<Remark> remark = reader.remark();
    if (!remark) {
      ++at;
      continue;
    }
    last = std::move(remark);
    kept += rest.substr(0, std::exchange(at, 0));
    rest = reader.rest();
    const bool begins_line = kept.empty() || kept.ends_with('\n');
    if (rest.starts_with(' ') || (begins_line && rest.starts_with('\n'))) rest.remove_prefix(1);
  }
  if (last) comment = std::string(trimmed(kept += rest));
  return last;
}

}  // namespace tablut
