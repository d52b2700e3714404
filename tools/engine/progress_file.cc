#include "tools/engine/progress_file.h"

#include <limits>
#include <string>

#include "core/notation.h"
#include "mcts/solver/attacker.h"
#include "models/store/hdf5_file.h"

namespace tablut {
namespace {

constexpr FileFormat kProgressFormat{"tablut-solver-progress", 2};

std::vector<std::uint32_t> history_of(const Game& game) {
  WordWriter out;
  for (const Move move : game.moves()) out.move(move);
  return out.words();
}

void write_words(Hdf5Writer& file, const std::string& name,
                 const std::vector<std::uint32_t>& words) {
  file.attribute<std::int64_t>(name + "_words", std::ssize(words));
  file.dataset(name, words, {words.size()}, Packing::kPlain);
}

std::vector<std::uint32_t> read_words(const Hdf5Reader& file, const std::string& name) {
  const std::int64_t count = file.count(name + "_words", std::numeric_limits<std::int64_t>::max());
  return file.dataset<std::uint32_t>(name, {static_cast<std::size_t>(count)});
}

std::string name_in_file(const Attacker& side) {
  return std::string(name_of(win_for(side.knowledge.attacker)));
}

void write_side(WordWriter& out, const Attacker& side) {
  side.knowledge.plans.write(out);
  side.knowledge.failures.write(out);
  out.number(side.at_least);
  // A win by zones is found again in their table.
  const Found plan = side.win ? side.win->plan() : std::nullopt;
  out.number(plan ? 1 : 0);
  if (plan) out.number(*plan);
  out.number(side.best_first ? 1 : 0);
  if (!side.best_first) return;
  out.number(side.best_first->plies());
  side.best_first->write(out);
}

void read_side(WordReader in, const Game& game, Evaluator& evaluator, Attacker& side) {
  side.knowledge.plans.read(in);
  side.knowledge.failures.read(in);
  side.at_least = static_cast<int>(in.number(kMaxProofPlies + 2));
  if (in.number(1) == 1) side.win.emplace(side.knowledge.plans, side.knowledge.plans.read_id(in));
  if (in.number(1) == 0) return;
  const auto plies = static_cast<int>(in.number(kMaxProofPlies));
  side.best_first.emplace(game, plies, side.knowledge, evaluator).read(in);
}

void write_progress(const std::filesystem::path& path, const Game& game, Attackers sides,
                    Existing existing) {
  const auto write = [&](Hdf5Writer& file) {
    file.attribute("rules", to_toml(game.variant().rules()));
    file.attribute("start", to_string(game.position_at(0)));
    write_words(file, "history", history_of(game));
    for (const auto& side : sides) {
      WordWriter out;
      write_side(out, *side);
      write_words(file, name_in_file(*side), out.words());
      if (!side->zones) continue;
      out = {};
      side->zones->table().write(out);
      write_words(file, "zones", out.words());
    }
  };
  write_hdf5(path, kProgressFormat, write, existing);
}

void read_progress(const std::filesystem::path& path, const Game& game, Evaluator& evaluator,
                   Attackers sides) {
  read_hdf5({path}, kProgressFormat, [&](const Hdf5Reader& file) {
    const auto rules = from_toml<Rules>(file.attribute<std::string>("rules"));
    if (rules != game.variant().rules()) {
      throw InputError("it holds a search under {}, not {}", describe(rules),
                       describe(game.variant().rules()));
    }
    if (file.attribute<std::string>("start") != to_string(game.position_at(0)) ||
        read_words(file, "history") != history_of(game)) {
      throw InputError("it holds the search of another position, or of other moves that led to it");
    }
    for (const auto& side : sides) {
      read_side(WordReader(read_words(file, name_in_file(*side))), game, evaluator, *side);
      if (!side->zones || !file.has_attribute("zones_words")) continue;
      const std::vector<std::uint32_t> words = read_words(file, "zones");
      WordReader in(words);
      side->zones->table().read(in);
    }
  });
}

/// A save takes long enough for a kill to leave it half written, and each is as large as the whole.
void remove_killed_saves(const std::filesystem::path& path) {
  const std::string start = path.filename().string() + ".";
  const std::size_t length = unfinished_name(path).filename().string().size();
  for (const auto& file : std::filesystem::directory_iterator(absolute(path).parent_path())) {
    const std::string name = file.path().filename();
    std::error_code ignored;
    if (name.size() == length && name.starts_with(start) && name.ends_with(kUnfinishedExtension))
      std::filesystem::remove(file, ignored);
  }
}

}  // namespace

void ProgressFile::restore(const Game& game, Evaluator& evaluator, Attackers sides) {
  if (std::filesystem::exists(path_)) {
    own_time_ = std::filesystem::last_write_time(path_);
    read_progress(path_, game, evaluator, sides);
  } else {
    require_new_file(path_);
  }
  remove_killed_saves(path_);
}

void ProgressFile::save(const Game& game, Attackers sides) {
  try {
    if (std::filesystem::exists(path_) && std::filesystem::last_write_time(path_) != own_time_) {
      const std::filesystem::path taken = std::exchange(path_, unused_name(path_));
      warn_(fmt::format("{} is now another file, so the search is kept in {}", taken.string(),
                        path_.string()));
      own_time_.reset();
    }
    write_progress(path_, game, sides, own_time_ ? Existing::kReplace : Existing::kKeep);
    own_time_ = std::filesystem::last_write_time(path_);
    failed_ = false;
  } catch (const std::runtime_error& error) {
    warn_(error.what());
    failed_ = true;
  }
}

}  // namespace tablut
