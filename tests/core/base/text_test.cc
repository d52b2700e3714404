#include "core/base/text.h"

#include <gmock/gmock.h>

#include "tests/support/refusal.h"

namespace tablut {
namespace {

TEST(Decoding, Utf8AndLatin1GiveTheSameText) {
  const std::string text = "Björn – Bjørn";

  EXPECT_EQ(decoded(text), text);
  EXPECT_EQ(decoded("\xEF\xBB\xBF" + text), text);
  EXPECT_EQ(decoded("Bj\xF6rn \x96 Bj\xF8rn"), text);
  EXPECT_EQ(decoded(""), "");
}

TEST(Decoding, OtherBytesAreRefused) {
  EXPECT_THAT([] { decoded(std::string("\xFF\xFEz\0", 4)); }, refuses("UTF-16"));
  EXPECT_THAT([] { decoded("\x81"); }, refuses("not UTF-8"));
}

}  // namespace
}  // namespace tablut
