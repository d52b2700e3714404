#include "tools/experiments/fair/search.h"

#include <gmock/gmock.h>

#include <set>

#include "core/symmetry.h"
#include "core/variant.h"
#include "tests/support/refusal.h"
#include "tests/support/scratch.h"
#include "tools/report/render.h"

namespace tablut {
namespace {

FairSearch search_of(std::string_view text) {
  const Scratch scratch;
  return load_search(scratch.write("search.toml", text));
}

std::vector<std::string> candidate_names(const FairSearch& search) {
  std::vector<std::string> names;
  std::ranges::transform(search.candidates, std::back_inserter(names), &NamedRules::name);
  return names;
}

TEST(FairSearches, TryFewerChangesFirst) {
  EXPECT_THAT(candidate_names(search_of("\xef\xbb\xbf[Vary]\r\n\r\nfirst = ['White', 'Black']\r\n"
                                        "king_armed = ['yes']\r\n")),
              testing::ElementsAre(
                  "brainking", "first=black", "king_armed=yes",
                  testing::AnyOf("first=black; king_armed=yes", "king_armed=yes; first=black")));
}

TEST(FairSearches, CandidatesArePlayableDistinctAndAsSymmetricAsTheirStart) {
  for (const Preset& preset : presets()) {
    const std::vector<std::string> changes{"rules=" + std::string(preset.name),
                                           "screen.candidates=120"};
    const FairSearch search = load_search("brainking", changes);
    const auto symmetries = [](const Rules& rules) {
      return symmetries_of({Variant(rules).rules().start, Side::kWhite}).size();
    };
    std::set<std::string> seen;
    for (const RulesCandidate& candidate : search.candidates) {
      EXPECT_GE(symmetries(candidate.rules), symmetries(search.candidates[0].rules));
      EXPECT_TRUE(seen.insert(to_toml(candidate.rules)).second) << candidate.name;
    }
    EXPECT_EQ(seen.size(), 120) << preset.name;
  }
}

TEST(FairSearches, MoreCandidatesOnlyAddToTheList) {
  const std::vector<std::string> more{"screen.candidates=90"};
  std::vector<std::string> longer = candidate_names(load_search("brainking", more));
  longer.resize(50);

  EXPECT_EQ(
      candidate_names(load_search("brainking", std::vector<std::string>{"screen.candidates=50"})),
      longer);
}

TEST(FairSearches, PiecesComeOnlyInTheNumbersAllowed) {
  const FairSearch search = search_of("screen.changes = 1\nvary.guards = [4]");

  EXPECT_THAT(candidate_names(search),
              testing::UnorderedElementsAre("brainking", "4 guards taken from e3",
                                            "4 guards taken from e4"));
}

TEST(FairSearches, CallNoChangeTheSmallestIfAnotherIsAsSmall) {
  Json report = Json::parse(R"({"rules": "saami", "visits": 8, "candidates": 3, "possible": 3,
      "all_counted": true, "caveats": [], "best": {"name": "a", "changes": 1, "verdict": "fair",
      "white_score": 0.5, "interval": [0.45, 0.55], "drawn": 0}})");
  report["finalists"] = Json::array_t(3, report["best"]);
  report["finalists"][0].update({{"changes", 0}, {"verdict", "unfair"}});
  EXPECT_THAT(render("fair-conclusion.txt", report), testing::StartsWith("2 equally small"));

  report["finalists"][2]["changes"] = 2;
  EXPECT_THAT(render("fair-conclusion.txt", report), testing::StartsWith("The smallest change"));
}

TEST(FairSearches, NameEachMistake) {
  for (const auto& mistake : std::vector<std::pair<std::string, std::string>>{
           {"seeds = 3", "allows no change to brainking"},
           {"vary.first = ['red']", "line 1: vary.first"},
           {"vary.king_arms = ['yes']", "did you mean 'vary.king_armed'"},
           {"vary.layout = true\n[[variant]]", "a study is for tablut balance"},
           {"screen.candidates = 100000", "screen.candidates"}}) {
    EXPECT_THAT([&] { return search_of(mistake.first); }, refuses(mistake.second)) << mistake.first;
  }
}

}  // namespace
}  // namespace tablut
