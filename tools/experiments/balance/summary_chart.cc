#include "tools/experiments/balance/summary_chart.h"

#include <fmt/format.h>

#include <algorithm>

#include "tools/experiments/balance/wording.h"
#include "tools/report/page.h"

namespace tablut {
namespace {

constexpr int kBarHeight = 36;
constexpr const char* kKeyToMarks = "● White's score, with its 95% interval. Dashes mark 50%.";

struct Part {
  const char* name;
  const char* colour;
  int Endings::* count;
};
constexpr std::array<Part, 4> kParts{{{"White wins", kGold, &Endings::white},
                                      {"draw", kGreen, &Endings::real_draws},
                                      {"ply cap", kGrey, &Endings::ply_limit},
                                      {"Black wins", kPurple, &Endings::black}}};

/// It fills the width of the `<svg>` that it is put in.
std::string result_bar(const Cell& cell) {
  std::string svg;
  double before = 0;
  for (const Part& part : kParts) {
    const double share = 100 * cell.endings.share(cell.endings.*part.count);
    svg += fmt::format(R"(<rect x="{:.2f}%" y="2" width="{:.2f}%" height="18" fill="{}"/>)", before,
                       share, part.colour);
    before += share;
  }
  const auto [low, high] = cell.white_score.interval();
  return svg +
         fmt::format(
             R"(<g stroke="currentColor"><line x1="50%" x2="50%" y2="34" stroke-dasharray="2"/>)"
             R"(<line x1="{:.2f}%" x2="{:.2f}%" y1="28" y2="28" stroke-width="2"/></g>)"
             R"(<circle cx="{:.2f}%" cy="28" r="4" fill="currentColor"/>)",
             100 * low, 100 * high, 100 * cell.white_score.mean());
}

constexpr const char* kScale =
    R"(<g fill="currentColor"><text y="12">0%</text><text x="50%" y="12" text-anchor="middle">50%</text>)"
    R"(<text x="100%" y="12" text-anchor="end">100%</text></g>)";

/// SVG does not wrap text. This breaks it at spaces where it can, and never within a letter.
std::vector<std::string_view> wrapped(std::string_view text, std::size_t most_bytes) {
  std::vector<std::string_view> lines;
  while (text.size() > most_bytes) {
    std::size_t end = text.rfind(' ', most_bytes - 1) + 1;
    if (end == 0) {
      end = most_bytes;
      while (end > 1 && (text[end] & 0xc0) == 0x80) --end;
    }
    lines.push_back(text.substr(0, end));
    text.remove_prefix(end);
  }
  lines.push_back(text);
  return lines;
}

}  // namespace

std::string summary_chart(std::span<const Findings> variants) {
  constexpr int kLineHeight = 17;
  constexpr std::size_t kLineBytes = 30;
  const auto placed = [](int top, std::string_view svg) {
    return fmt::format(R"(<svg x="15" y="{}" width="390" overflow="visible">{}</svg>)"
                       "\n",
                       top, svg);
  };
  std::string key;
  for (const Part& part : kParts)
    key += fmt::format(R"(<tspan fill="{}">■</tspan> {}&#8195;)", part.colour, part.name);
  std::string svg = placed(
      24, fmt::format(R"(<text>{}</text><text y="{}">{}</text>)", key, kLineHeight, kKeyToMarks));
  int top = 56;
  for (const std::size_t i : rank_by_fairness(variants).order) {
    const Cell& cell = variants[i].headline();
    for (const std::string_view line : wrapped(variants[i].name, kLineBytes)) {
      top += kLineHeight;
      svg += fmt::format(R"(<text x="15" y="{}" font-weight="bold">{}</text>)", top,
                         html_escaped(line));
    }
    svg += fmt::format(R"(<text x="405" y="{}" text-anchor="end">{}</text>)", top,
                       describe(cell.white_score));
    svg += placed(top + 4, result_bar(cell));
    top += kBarHeight + 8;
  }
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 420 {}" width="560" role="img")"
      R"( fill="currentColor" aria-label="Results of each variant" font-family="sans-serif")"
      R"( font-size="13"><desc>{}</desc><style>:root{{color:#222}}.ground{{fill:#fff}})"
      R"(@media (prefers-color-scheme:dark){{:root{{color:#eee}}.ground{{fill:#161616}}}}</style>)"
      R"(<rect class="ground" width="100%" height="100%" rx="6"/>{}{}</svg>)"
      "\n",
      top + 24, date_line(), svg, placed(top, kScale));
}

std::string summary_html(std::span<const Findings> variants) {
  std::string html = "<p>";
  for (const Part& part : kParts) html += html_swatch(part.colour, part.name);
  html += "</p>" + html_element("p", kKeyToMarks);
  for (const std::size_t i : rank_by_fairness(variants).order) {
    const Cell& cell = variants[i].headline();
    html += fmt::format(
        R"(<div class="bar"><p>{}{}</p><svg width="100%" height="{}" aria-hidden="true">{}</svg></div>)"
        "\n",
        html_element("strong", variants[i].name), html_element("span", describe(cell.white_score)),
        kBarHeight, result_bar(cell));
  }
  return html + fmt::format(R"(<svg width="100%" height="20" aria-hidden="true">{}</svg>)", kScale);
}

}  // namespace tablut
