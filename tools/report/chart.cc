#include "tools/report/chart.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <vector>

#include "tools/report/escape.h"

namespace tablut {
namespace {

struct Tick {
  double value;
  std::string name;
};

/// "0.25", or on an axis that reaches `largest`, "20k" or "1.5M".
std::string tick_name(double value, double largest) {
  if (value == 0) return "0";
  if (largest >= 1e6) return fmt::format("{:g}M", value / 1e6);
  return largest >= 1e4 ? fmt::format("{:g}k", value / 1e3) : fmt::format("{:g}", value);
}

/// Spreads a range of values, widened to round ticks, over the percentages of a plot's side.
class Axis {
 public:
  void take_in(double value) {
    low_ = std::min(low_, value);
    high_ = std::max(high_, value);
  }

  /// About so many gaps at most. Call it after the last take_in() and before place().
  std::vector<Tick> make_ticks(int gaps) {
    constexpr double kLeastRange = 0.01;
    if (high_ - low_ < kLeastRange) high_ = low_ + (low_ == 0 ? 1 : kLeastRange);
    const double rough = (high_ - low_) / gaps;
    double gap = std::pow(10, std::floor(std::log10(rough)));
    for (const double factor : {2.0, 2.5, 2.0}) gap *= gap < rough ? factor : 1;
    // The slack keeps a value that is a hair past a tick from adding another.
    const auto first = static_cast<int>(std::floor(low_ / gap + 0.05));
    const auto last = static_cast<int>(std::ceil(high_ / gap - 0.05));
    low_ = first * gap;
    high_ = last * gap;
    std::vector<Tick> ticks;
    for (int i = first; i <= last; ++i)
      ticks.push_back({i * gap, tick_name(i * gap, std::max(-low_, high_))});
    return ticks;
  }

  [[nodiscard]] bool empty() const { return low_ > high_; }
  [[nodiscard]] double place(double value) const { return 100 * (value - low_) / (high_ - low_); }

 private:
  double low_ = std::numeric_limits<double>::infinity();
  double high_ = -std::numeric_limits<double>::infinity();
};

struct Point {
  double x;
  double y;
  /// The ends of its error bar, if it has one.
  std::vector<double> interval;
};

std::vector<Point> points_of(const nlohmann::json& rows, const nlohmann::json& spec,
                             const nlohmann::json& series) {
  const double scale = spec.value("percent", false) ? 100 : 1;
  std::vector<Point> points;
  for (const nlohmann::json& row : rows) {
    const nlohmann::json& x = row.at(spec.at("x"));
    const nlohmann::json y = row.value(series.at("y"), nlohmann::json());
    if (y.is_null()) continue;
    points.push_back({x.is_string() ? static_cast<double>(points.size()) : x.get<double>(),
                      scale * y.get<double>(),
                      row.value(series.value("interval", ""), std::vector<double>())});
    for (double& end : points.back().interval) end *= scale;
  }
  return points;
}

std::vector<Tick> x_ticks(const nlohmann::json& rows, const std::string& key, Axis& x) {
  x.take_in(0);
  if (!rows.front().at(key).is_string()) return x.make_ticks(5);
  std::vector<Tick> ticks;
  for (const nlohmann::json& row : rows)
    ticks.push_back({static_cast<double>(ticks.size()), row.at(key)});
  x.take_in(-0.5);
  x.take_in(ticks.back().value + 0.5);
  return ticks;
}

/// The names take turns among as many rows as keep them apart on a phone.
std::size_t rows_for(const std::vector<Tick>& ticks) {
  constexpr std::size_t kLettersInARow = 28;
  std::size_t longest = 0;
  for (const Tick& tick : ticks) longest = std::max(longest, tick.name.size());
  return 1 + (ticks.size() * longest - 1) / kLettersInARow;
}

/// The lines are stretched with the plot. Their width and the dots are not.
std::string draw_series(const std::vector<Point>& points, const std::string& colour, const Axis& x,
                        const Axis& y) {
  constexpr std::size_t kMostDots = 12;
  std::string line;
  std::string bars;
  std::string dots;
  for (const auto& [at, value, interval] : points) {
    const double left = x.place(at);
    const double top = 100 - y.place(value);
    line += fmt::format("{}{:.2f} {:.2f}", line.empty() ? 'M' : 'L', left, top);
    if (!interval.empty()) {
      bars += fmt::format("M{:.2f} {:.2f}V{:.2f}", left, 100 - y.place(interval.front()),
                          100 - y.place(interval.back()));
    }
    if (points.size() <= kMostDots)
      dots += fmt::format(R"(<circle cx="{:.2f}%" cy="{:.2f}%" r="3"/>)", left, top);
  }
  return fmt::format(
      R"(<svg viewBox="0 0 100 100" preserveAspectRatio="none"><path d="{0}{1}" fill="none")"
      R"( stroke="{2}" stroke-width="2" stroke-linejoin="round" vector-effect="non-scaling-stroke"/>)"
      R"(</svg><g fill="{2}">{3}</g>)",
      line, bars, colour, dots);
}

}  // namespace

std::string colour_named(const std::string& name) {
  const std::map<std::string, std::string> colours{{"blue", "#2f7ed8"},
                                                   {"gold", "#d99a1e"},
                                                   {"purple", "#8f5fd0"},
                                                   {"green", "#2f9e6e"},
                                                   {"grey", "#909090"}};
  return colours.at(name);
}

std::string chart_html(const nlohmann::json& rows, const nlohmann::json& spec) {
  Axis x;
  Axis y;
  for (const nlohmann::json& series : spec.at("series")) {
    for (const Point& point : points_of(rows, spec, series)) {
      x.take_in(point.x);
      y.take_in(point.y);
      for (const double end : point.interval) y.take_in(end);
    }
  }
  if (x.empty()) return "";
  if (spec.value("from_zero", true)) y.take_in(0);
  if (spec.value("percent", false)) y.take_in(100);

  std::string svg;
  for (const auto& [value, name] : y.make_ticks(6)) {
    svg += fmt::format(
        R"(<line x2="100%" y1="{0:.2f}%" y2="{0:.2f}%" stroke="currentColor" opacity=".15"/>)"
        R"(<text x="-8" y="{0:.2f}%" dy="4" text-anchor="end">{1}</text>)",
        100 - y.place(value), name);
  }
  constexpr std::size_t kRowHeight = 16;
  const std::vector<Tick> ticks = x_ticks(rows, spec.at("x"), x);
  const std::size_t lines = rows_for(ticks);
  for (std::size_t i = 0; i < ticks.size(); ++i) {
    svg += fmt::format(R"(<text x="{:.2f}%" y="100%" dy="{}" text-anchor="middle">{}</text>)",
                       x.place(ticks[i].value), 4 + kRowHeight * (1 + i % lines),
                       html_escaped(ticks[i].name));
  }
  std::string key;
  for (const nlohmann::json& series : spec.at("series")) {
    const std::vector<Point> points = points_of(rows, spec, series);
    if (points.empty()) continue;
    const std::string colour = colour_named(series.at("colour"));
    svg += draw_series(points, colour, x, y);
    key += fmt::format(R"(<span class="swatch"><span style="color:{}">■</span> {}</span> )", colour,
                       html_escaped(series.value("name", "")));
  }
  return fmt::format(
      R"(<h3>{0}</h3><p>{1}</p><div class="plot"><svg width="100%" height="200" role="img")"
      R"( aria-label="{0}" fill="currentColor" style="margin-bottom:{2}px">{3}</svg>{4}</div>)",
      html_escaped(spec.value("title", "")), key, 8 + kRowHeight * lines, svg,
      html_escaped(spec.value("x_label", "")));
}

}  // namespace tablut
