#include "tools/report/chart.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace tablut {
namespace {

TEST(Charts, ALossFillsTheHeightAndAShareKeepsItsZero) {
  const auto rows = nlohmann::json::parse(R"([{"t": 0, "loss": 3.2}, {"t": 10, "loss": 3.0}])");
  auto spec = nlohmann::json::parse(R"({"x": "t", "series": [{"y": "loss", "colour": "blue"}]})");
  EXPECT_THAT(chart_html(rows, spec), testing::HasSubstr(R"(text-anchor="end">0</text>)"));

  spec["from_zero"] = false;
  EXPECT_THAT(chart_html(rows, spec), testing::ContainsRegex(R"(M0.00 -?0.00L100.00 100.00)"));
}

}  // namespace
}  // namespace tablut
