#include "tools/balance/summary_chart.h"

#include <fmt/format.h>

#include "tools/balance/wording.h"

namespace tablut {
namespace {

constexpr double kLeft = 20;
constexpr double kWidth = 560;
constexpr int kTop = 44;
constexpr int kRowHeight = 66;

struct Part {
  const char* name;
  const char* colour;
  int Endings::* count;
};
constexpr std::array<Part, 4> kParts{{{"White wins", kGold, &Endings::white},
                                      {"draw", kGreen, &Endings::real_draws},
                                      {"ply cap", kGrey, &Endings::ply_limit},
                                      {"Black wins", kPurple, &Endings::black}}};

double x_of(double share) { return kLeft + kWidth * share; }

std::string legend() {
  std::string spans;
  for (const Part& part : kParts)
    spans += fmt::format(R"(<tspan fill="{}">■</tspan> {}&#8195;)", part.colour, part.name);
  return fmt::format(R"(<text x="{}" y="24">{}● White's score, 95% interval</text>)", kLeft, spans);
}

std::string row(const Findings& variant, int top) {
  const Cell& cell = variant.headline();
  std::string svg = fmt::format(
      R"(<svg x="{0}" y="{1}" width="{2}" height="20"><text y="14" font-weight="bold">{3}</text></svg>)"
      R"(<text x="{4}" y="{1}" dy="14" text-anchor="end">{5}</text>)",
      kLeft, top, kWidth - 110, html_escaped(variant.name), x_of(1), describe(cell.white_score));
  double before = 0;
  for (const Part& part : kParts) {
    const double share = cell.endings.share(cell.endings.*part.count);
    svg += fmt::format(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="18" fill="{}"/>)",
                       x_of(before), top + 21, kWidth * share, part.colour);
    before += share;
  }
  const auto [low, high] = cell.white_score.interval();
  return svg + fmt::format(R"(<path d="M{0} {1}v34" stroke="#222" stroke-dasharray="2"/>)"
                           R"(<path d="M{2:.1f} {3}H{4:.1f}" stroke="#222" stroke-width="2"/>)"
                           R"(<circle cx="{5:.1f}" cy="{3}" r="4"/>)",
                           x_of(0.5), top + 19, x_of(low), top + 47, x_of(high),
                           x_of(cell.white_score.mean()));
}

}  // namespace

std::string summary_chart(std::span<const Findings> variants) {
  std::string svg = legend();
  int top = kTop;
  for (const std::size_t i : rank_by_fairness(variants).order) {
    svg += row(variants[i], top) + "\n";
    top += kRowHeight;
  }
  for (const double tick : {0.0, 0.25, 0.5, 0.75, 1.0}) {
    svg += fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">{}</text>)", x_of(tick), top + 6,
                       percent(tick));
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 {}" role="img" fill="#222")"
      R"( aria-label="Results of each variant" font-family="sans-serif" font-size="12">)"
      R"(<rect width="100%" height="100%" rx="6" fill="#fff"/>{}</svg>)"
      "\n",
      top + 20, svg);
}

}  // namespace tablut
