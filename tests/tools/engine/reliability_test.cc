#include "tools/engine/reliability.h"

#include <gmock/gmock.h>

#include "tests/support/fake_model.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

using testing::HasSubstr;

TEST(Reliability, IsMeasuredForTheShippedNetworkUnderEachPresetAndForNoOther) {
  for (const Preset& preset : presets()) {
    EXPECT_THAT(reliability_of(Model().under(preset.rules), preset.rules),
                HasSubstr("that side scored"));
  }
  EXPECT_EQ(reliability_of(Model("Saami"), Rules()), reliability_of(Model("general"), Rules()));
  EXPECT_THAT(reliability_of(fake_model(), load_rules("saami")), HasSubstr("not for saami"));
  EXPECT_THAT(reliability_of(Model("brainking"), Rules(), /*is_sharpened=*/false),
              HasSubstr("understate a lead"));
  EXPECT_THAT(reliability_of(fake_model(), Rules()), HasSubstr("not been tested"));
}

}  // namespace
}  // namespace tablut
