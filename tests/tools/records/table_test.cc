#include "tools/records/table.h"

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "core/base/random.h"
#include "tests/support/refusal.h"

namespace tablut {
namespace {

using testing::ElementsAre;

TEST(Tables, AreCutAtOneDelimiterAndKeepTheirQuotes) {
  const auto rows =
      parse_table({"# Note \"\na, b; \"c;\"\"d\"\"\" ;5\" board\r\n;;\n\"x\ny\";\nz"}, ';');

  ASSERT_EQ(rows.size(), 3);
  EXPECT_THAT(rows[0].cells, ElementsAre("a, b", "c;\"d\"", "5\" board"));
  EXPECT_THAT(rows[1].cells, ElementsAre("x\ny", ""));
  EXPECT_EQ(rows[2].first_line, 6);
  EXPECT_THAT([] { parse_table({"a\n\"b"}, ','); }, refuses("line 2: a quote is never closed"));
}

TEST(Tables, GiveBackAnyCellsThatWereQuoted) {
  Random random(1);
  constexpr std::string_view kLetters = ",;\t\"\n #a";
  for (int round = 0; round < 300; ++round) {
    const std::string delimiter(1, kLetters[random_index(random, 3)]);
    std::vector<std::string> cells(1 + random_index(random, 4), "<");
    std::vector<std::string> quoted;
    for (std::string& cell : cells) {
      std::string escaped = cell;
      while (with_probability(random, 0.8)) {
        cell += kLetters[random_index(random, kLetters.size())];
        escaped.append(cell.back() == '"' ? 2 : 1, cell.back());
      }
      cell += '>';
      quoted.push_back('"' + escaped + ">\"");
    }
    const std::string text = fmt::to_string(fmt::join(quoted, delimiter));
    EXPECT_EQ(parse_table({text}, delimiter[0]).at(0).cells, cells) << text;
  }
}

}  // namespace
}  // namespace tablut
