#include "tools/experiments/fair/search.h"

#include "core/base/error.h"
#include "core/variant.h"
#include "tools/experiments/balance/study_file.h"

namespace tablut {

void ScreenOptions::declare(Settings& settings) {
  settings.number("candidates", candidates, {2, 10'000},
                  "The most that are tried, with the rules unchanged among them.");
  settings.number("changes", changes, {1, 4}, "The most that one candidate may have.");
  settings.number("finalists", finalists, {1, 20}, "How many are measured afresh.");
  settings.number("positions", positions, {0, std::int64_t{1} << 40},
                  "Each candidate's training in the first round, if any.");
  settings.number("games", games, {1, 10'000}, "Each candidate's games in the first round.");
  settings.number("visits", visits, {1, 1'000'000}, "Visits a move in the first round.");
}

FairSearch load_search(const std::string& name_or_path, std::span<const std::string> assignments,
                       std::string_view usual_family) {
  FairSearch search;
  Study& study = search.study;
  study.title.clear();
  Rules base;
  Latitude latitude;
  const auto declare = [&](Settings& settings) {
    const auto set_rules = [&](std::string_view name) {
      base = load_rules(preset_or_path("rules", std::string(name),
                                       std::filesystem::path(name_or_path).parent_path()));
    };
    settings.text("rules", nullptr, set_rules, "The rules to begin with: a preset or a file.");
    settings.number("tolerance", search.tolerance, {0.01, 0.5},
                    "How far from 0.5 a fair score may be.");
    settings.section("rules");
    base.declare(settings);
    settings.section("vary");
    latitude.declare(settings);
    settings.section("screen");
    search.screen.declare(settings);
  };
  const auto refuse_variants = [](const std::optional<TomlEntry>& variants) {
    if (variants)
      throw InputError(
          "a search has [vary] in place of [[variant]]; a study is for tablut balance");
  };
  read_study_file(study, {.presets = "searches",
                          .name_or_path = name_or_path,
                          .assignments = assignments,
                          .usual_family = usual_family,
                          .declare = declare,
                          .take_variants = refuse_variants});
  search.candidates = candidates_near(Variant(base).rules(), latitude, search.screen.changes,
                                      search.screen.candidates, study.measure.seed);
  search.possible = search.candidates.size();
  search.all_counted = search.candidates.back().changes == search.screen.changes ||
                       std::ssize(search.candidates) < search.screen.candidates;
  search.candidates.resize(std::min<std::size_t>(search.possible, search.screen.candidates));
  if (search.candidates.size() < 2)
    throw InputError("{}: [vary] allows no change to {}", name_or_path, describe(base));
  if (study.title.empty()) study.title = "Fair rules near " + describe(base);
  return search;
}

}  // namespace tablut
