#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tablut {

struct ChartPoint {
  double x;
  double y;
  double margin = 0;  ///< Drawn as an error bar.
};

struct Series {
  std::string name;
  std::string colour;  ///< As in CSS.
  std::vector<ChartPoint> points;
};

struct Chart {
  std::string title;
  std::string x_label;
  std::vector<Series> series;
  std::string caption;
};

/// A `<figure>` with the chart as inline SVG. Both axes take in zero and all the points.
std::string to_html(const Chart& chart);

std::string html_escaped(std::string_view text);

}  // namespace tablut
