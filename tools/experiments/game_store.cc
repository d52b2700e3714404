#include "tools/experiments/game_store.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "core/base/digest.h"
#include "core/base/json_lines.h"
#include "core/base/publish.h"
#include "core/game_text.h"
#include "core/notation.h"
#include "core/version.h"
#include "models/families.h"
#include "tools/arena/openings.h"

namespace tablut {
namespace {

namespace fs = std::filesystem;

/// What a pairing's games are found by. Its networks are large, so they are digested once.
class Series {
 public:
  explicit Series(const Pairing& pairing)
      : pairing_(pairing),
        white_(digest_in(pairing.a)),
        black_(pairing.b.network == pairing.a.network ? white_ : digest_in(pairing.b)) {}

  /// Stored games are found by this text, so it must not change. It names one side's network first
  /// and, if the other's differs, calls that the challenger. Studies of format 2 have a `note`.
  [[nodiscard]] std::string key(Side first = Side::kWhite, std::string_view note = "") const {
    const auto digest = [&](Side side) { return side == Side::kWhite ? white_ : black_; };
    const auto& [rules, a, b, from_openings, sampled_plies, max_plies, seed] = pairing_;
    std::string text =
        fmt::format("network {} white {} black {} sampled {} cap {} seed {}{}", digest(first),
                    a.visits, b.visits, sampled_plies, max_plies, seed, note);
    if (const Side other = opponent(first); digest(other) != digest(first))
      text += fmt::format(" challenger {} as {}", digest(other), static_cast<int>(other));
    if (a.movetime_ms + b.movetime_ms > 0)
      text += fmt::format(" movetime {} {}", a.movetime_ms, b.movetime_ms);
    return from_openings ? text + " openings" : text;
  }

 private:
  static std::uint64_t digest_in(const Pairing::Seat& seat) {
    return seat.network != nullptr ? digest_of(*seat.network) : 0;
  }

  Pairing pairing_;
  std::uint64_t white_;
  std::uint64_t black_;
};

std::string log_name(const Pairing& pairing, const std::string& key) {
  return fmt::format("{}-{:016x}.jsonl", file_name_of(pairing.rules), digest_of(key));
}

/// `alphabeta` is the same in every release, so its games need no folder of their own.
bool uses_search(const Pairing& pairing) {
  return pairing.a.network != nullptr || pairing.b.network != nullptr;
}

std::string search_folder() {
  return fmt::format("search-{}-{:016x}", kVersion, digest_of(to_toml(PlayerSpec().search)));
}

std::vector<MatchGame> read_log(const fs::path& path, const Pairing& pairing, int most) {
  const Variant variant(pairing.rules);
  std::vector<MatchGame> games;
  read_json_lines(path, [&](const Json& line) {
    const int number = static_cast<int>(games.size());
    // Two processes that rate one run may both have played a game.
    if (number == most || line.at("game") < number) return;
    if (line.at("game") != number) throw std::runtime_error("it and those after are out of order");
    Game game(variant);
    play_move_list(game, line.at("moves").get<std::string>());
    if (!game.over() && game.plies() < pairing.max_plies)
      throw std::runtime_error("the game is not over");
    games.push_back({.number = number,
                     .outcome = game.outcome().value_or(Outcome{Result::kDraw, Reason::kPlyLimit}),
                     .moves = game.moves(),
                     .remark = ""});
  });
  return games;
}

Contestant contestant_in(const Pairing::Seat& seat, std::shared_ptr<Evaluator> network,
                         int sampled_plies) {
  PlayerSpec spec;
  spec.kind = network ? PlayerSpec::Kind::kMcts : PlayerSpec::Kind::kAlphaBeta;
  spec.visits = seat.visits;
  spec.movetime_ms = seat.movetime_ms;
  return make_contestant(spec, std::move(network), sampled_plies);
}

}  // namespace

std::uint64_t digest_of(const Weights& weights) {
  std::uint64_t digest = 0;
  const std::vector<TensorSpec> specs =
      family_named(weights.architecture.family).tensor_specs(weights.architecture);
  for (const auto& [name, tensor] : weights.tensors) {
    // A network from before there was such a tensor must still find its games.
    const TensorSpec& spec = *std::ranges::find(specs, name, &TensorSpec::name);
    if (spec.is_later && tensor == spec.zeros()) continue;
    for (const float value : tensor.values)
      digest = mix(digest, std::bit_cast<std::uint32_t>(value));
  }
  return digest;
}

std::string file_name_of(const Rules& rules) {
  return fmt::format("rules-{:016x}",
                     digest_of(fmt::to_string(fmt::join(differences(rules, Rules()), ","))));
}

fs::path GameStore::path_of(const Pairing& pairing, const std::string& key) const {
  if (folder_.empty()) return {};
  return (uses_search(pairing) ? folder_ / search_folder() : folder_) / log_name(pairing, key);
}

std::vector<MatchGame> GameStore::stored(const Pairing& pairing, int games) const {
  return read_log(path_of(pairing, Series(pairing).key()), pairing, games);
}

std::map<std::string, std::vector<MatchGame>> GameStore::stored_by_earlier_searches(
    const Pairing& pairing, int games) const {
  std::map<std::string, std::vector<MatchGame>> found;
  if (folder_.empty() || !uses_search(pairing)) return found;
  const Series series(pairing);
  const auto look = [&](const std::string& search, const fs::path& log) {
    if (auto played = read_log(log, pairing, games); !played.empty()) found[search] = played;
  };
  for (const Side first : {Side::kWhite, Side::kBlack}) {
    look("format-1", folder_ / log_name(pairing, series.key(first)));
    look("format-2", folder_ / log_name(pairing, series.key(first, " search 2")));
  }
  const fs::path own = path_of(pairing, series.key());
  std::error_code no_folder;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, no_folder)) {
    if (entry.is_directory() && entry.path() != own.parent_path())
      look(entry.path().filename(), entry.path() / own.filename());
  }
  return found;
}

std::vector<MatchGame> GameStore::play(const Pairing& pairing, int games, Device device,
                                       int threads, const MatchWatcher& watch) const {
  const std::string key = Series(pairing).key();
  const fs::path path = path_of(pairing, key);
  std::vector<MatchGame> played = read_log(path, pairing, games);
  const int first = static_cast<int>(played.size());
  if (!watch(played) || first == games) return played;

  const Variant variant(pairing.rules);
  const auto evaluator_of = [&](const Weights* network) -> std::shared_ptr<Evaluator> {
    return network != nullptr ? make_evaluator(variant, *network, device) : nullptr;
  };
  const std::shared_ptr<Evaluator> a = evaluator_of(pairing.a.network);
  const auto b = pairing.b.network == pairing.a.network ? a : evaluator_of(pairing.b.network);
  const MatchOptions options{.games = games,
                             .max_plies = pairing.max_plies,
                             .threads = threads,
                             .seed = digest_of(key),
                             .first_game = first,
                             .swaps_colours = pairing.from_openings};
  // The same number however many games are asked for, or a longer series would begin otherwise.
  constexpr int kRandomOpenings = 2000;
  if (!path.empty()) publish_folder(path.parent_path());
  play_match(contestant_in(pairing.a, a, pairing.sampled_plies),
             contestant_in(pairing.b, b, pairing.sampled_plies),
             pairing.from_openings ? default_openings(variant, kRandomOpenings, options.seed)
                                   : std::vector{Game(variant)},
             options, [&](std::span<const MatchGame> fresh) {
               for (const MatchGame& game : fresh.subspan(played.size() - first)) {
                 if (!path.empty())
                   append_json_line(path,
                                    {{"game", game.number}, {"moves", to_string(game.moves)}});
                 played.push_back(game);
               }
               return watch(played);
             });
  return played;
}

}  // namespace tablut
