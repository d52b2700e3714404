#include "tools/report/chart.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "tools/report/page.h"

namespace tablut {
namespace {

constexpr double kLeft = 48;
constexpr double kRight = 400;
constexpr double kTop = 12;
constexpr double kBottom = 232;

/// Spreads a range of values, widened to round ticks, between two pixel positions.
class Axis {
 public:
  Axis(double from_pixel, double to_pixel) : from_pixel_(from_pixel), to_pixel_(to_pixel) {}

  void take_in(double value) {
    low_ = std::min(low_, value);
    high_ = std::max(high_, value);
  }

  /// Call it after the last take_in() and before pixel().
  std::vector<double> make_ticks() {
    if (high_ - low_ < 1e-9) high_ = low_ + 1;
    const double rough = (high_ - low_) / 6;
    double gap = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {2.0, 2.5, 2.0}) gap *= gap < rough ? factor : 1;
    // The slack keeps a value that is a hair past a tick from adding another.
    const auto first = static_cast<int>(std::floor(low_ / gap + 0.05));
    const auto last = static_cast<int>(std::ceil(high_ / gap - 0.05));
    std::vector<double> ticks;
    for (int i = first; i <= last; ++i) ticks.push_back(i * gap);
    low_ = ticks.front();
    high_ = ticks.back();
    return ticks;
  }

  [[nodiscard]] double pixel(double value) const {
    return std::lerp(from_pixel_, to_pixel_, (value - low_) / (high_ - low_));
  }

 private:
  double from_pixel_;
  double to_pixel_;
  double low_ = 0;
  double high_ = 0;
};

std::vector<std::pair<double, std::string>> x_ticks(const Chart& chart, Axis& x) {
  std::vector<std::pair<double, std::string>> ticks;
  if (chart.x_names.empty()) {
    for (const double tick : x.make_ticks()) ticks.emplace_back(tick, fmt::format("{:g}", tick));
    return ticks;
  }
  for (const std::string& name : chart.x_names) ticks.emplace_back(ticks.size(), name);
  x.take_in(-0.5);
  x.take_in(ticks.back().first + 0.5);
  return ticks;
}

std::string draw_series(const Series& series, const Axis& x, const Axis& y) {
  std::string line;
  std::string bars;
  for (const auto& [at, value, interval] : series.points) {
    line += fmt::format("{}{:.1f} {:.1f}", line.empty() ? 'M' : 'L', x.pixel(at), y.pixel(value));
    if (interval) {
      bars += fmt::format("M{:.1f} {:.1f}V{:.1f}", x.pixel(at), y.pixel(interval->front()),
                          y.pixel(interval->back()));
    }
  }
  // A line of no length, with round ends, shows a lone point.
  if (series.points.size() == 1) line += "h0";
  return fmt::format(
      R"(<path d="{}{}" fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round" stroke-linecap="round"/>)",
      line, bars, html_escaped(series.colour));
}

}  // namespace

std::string to_html(const Chart& chart) {
  Axis x(kLeft, kRight);
  Axis y(kBottom, kTop);
  for (const Series& series : chart.series) {
    for (const ChartPoint& point : series.points) {
      x.take_in(point.x);
      y.take_in(point.y);
      if (point.interval) {
        for (const double end : *point.interval) y.take_in(end);
      }
    }
  }
  y.take_in(chart.y_top);
  std::string svg;
  for (const double tick : y.make_ticks()) {
    svg += fmt::format(R"(<path d="M{0} {1:.1f}H{2}" stroke="currentColor" opacity=".15"/>)"
                       R"(<text x="{3}" y="{1:.1f}" dy="4" text-anchor="end">{4:g}</text>)",
                       kLeft, y.pixel(tick), kRight, kLeft - 8, tick);
  }
  for (const auto& [tick, name] : x_ticks(chart, x)) {
    svg += fmt::format(R"(<text x="{:.1f}" y="{}" text-anchor="middle">{}</text>)", x.pixel(tick),
                       kBottom + 18, html_escaped(name));
  }
  svg += fmt::format(R"(<text x="{}" y="{}" text-anchor="middle">{}</text>)", (kLeft + kRight) / 2,
                     kBottom + 38, html_escaped(chart.x_label));
  std::string legend;
  for (const Series& series : chart.series) {
    svg += draw_series(series, x, y);
    legend += fmt::format(R"(<span style="color:{}">&#9632;</span>&nbsp;{} )",
                          html_escaped(series.colour), html_escaped(series.name));
  }
  return html_figure(chart.title,
                     fmt::format(R"(<p>{}</p><svg viewBox="0 0 420 280" role="img" aria-label="{}")"
                                 R"( fill="currentColor" font-size="13">{}</svg>)",
                                 legend, html_escaped(chart.title), svg),
                     chart.caption);
}

}  // namespace tablut
