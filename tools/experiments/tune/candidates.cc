#include "tools/experiments/tune/candidates.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/base/text.h"
#include "tools/experiments/game_store.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

constexpr std::size_t kMostCandidates = 64;

using Assignments = std::vector<std::string>;

void check_count(std::size_t candidates) {
  if (candidates > kMostCandidates)
    throw InputError("at most {} settings can be tried at once", kMostCandidates);
}

std::vector<Assignments> expand(const std::string& text) {
  std::vector<Assignments> grid(1);
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    const std::size_t value = word.find('=') + 1;
    if (value == 0) throw InputError("{} is not KEY=VALUE", excerpt(word));
    std::vector<Assignments> product;
    for (const Assignments& point : grid) {
      for (const std::string_view choice : split(std::string_view(word).substr(value), ","))
        product.emplace_back(point).push_back(word.substr(0, value).append(choice));
    }
    if (product.empty()) throw InputError("{} has no value", excerpt(word));
    check_count(product.size());
    grid = std::move(product);
  }
  return grid;
}

}  // namespace

RunConfig Candidate::with_seed(int index) const {
  RunConfig seeded = config;
  seeded.seed += index;
  return seeded;
}

std::filesystem::path Candidate::run_path(const std::filesystem::path& folder, int index) const {
  RunConfig unseeded = config;
  unseeded.seed = RunConfig().seed;
  std::string recipe = fmt::to_string(fmt::join(differences(unseeded, RunConfig()), ","));
  if (start) recipe += fmt::format(" from {}", digest_of(start->weights));
  return folder / fmt::format("{:016x}-seed-{}", digest_of(recipe), with_seed(index).seed);
}

std::vector<Candidate> candidates_for(const RunRequest& base, std::span<const std::string> tries,
                                      const Warn& warn) {
  const std::shared_ptr<const Checkpoint> start =
      base.from ? std::make_shared<Checkpoint>(read_model(*base.from, warn)) : nullptr;
  const auto candidate = [&](std::string name, const RunRequest& request) {
    return Candidate{.name = std::move(name),
                     .config = start ? resolve_config(request, *start) : resolve_config(request),
                     .start = start,
                     .start_name = base.from.value_or("")};
  };
  std::vector<Candidate> candidates{candidate("base", base)};
  for (const std::string& text : tries) {
    for (const Assignments& changes : expand(text)) {
      RunRequest request = base;
      request.assignments.insert(request.assignments.end(), changes.begin(), changes.end());
      Candidate next = candidate(fmt::to_string(fmt::join(changes, " ")), request);
      const RunConfig& first = candidates.front().config;
      if (next.config.rules != first.rules || next.config.seed != first.seed)
        throw InputError("{}: all the settings must share their rules and seeds",
                         excerpt(next.name));
      if (std::ranges::none_of(candidates, [&](const Candidate& old) {
            return differences(old.config, next.config).empty();
          })) {
        candidates.push_back(std::move(next));
      }
      check_count(candidates.size());
    }
  }
  if (candidates.size() < 2) throw InputError("no --try differs from the base");
  return candidates;
}

}  // namespace tablut
