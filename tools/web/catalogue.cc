#include "tools/web/catalogue.h"

#include <algorithm>
#include <span>
#include <unordered_set>

#include "core/game_json.h"

namespace tablut {
namespace {

constexpr std::size_t kOpeningPlies = 4;

/// Null unless the whole game is reviewed.
Json showing_json(const KeptGame& game) {
  const std::optional<Review>& review = game.review;
  if (!review || !review->complete) return {};
  const int reach = review->moves.empty() ? inherited_plies(game.record) : review->moves.back().ply;
  if (reach < std::ssize(game.record.moves)) return {};
  Json showing;
  for (const Side side : {Side::kWhite, Side::kBlack}) {
    const SideSummary summary = review->summary(side);
    Json worst = Json::array();
    for (const int ply : summary.worst) {
      const MoveReview& move = review->moves[ply - review->moves.front().ply];
      worst.push_back(
          {{"ply", ply}, {"move", to_string(move.played.move())}, {"loss", move.loss()}});
    }
    showing[name_of(win_for(side))] = {
        {"accuracy", summary.accuracy}, {"moves", summary.moves}, {"worst", std::move(worst)}};
  }
  return showing;
}

}  // namespace

void Catalogue::put(const std::string& id, const KeptGame& game, std::int64_t modified,
                    bool is_own) {
  const RecordedGame& record = game.record;
  Card card{.listed = {},
            .modified = modified,
            .serial = ++serial_,
            .origin = origin_of(game),
            .repeat = game.repeat,
            .is_own = is_own,
            .was_played = game.was_played,
            .rules = record.rules.value(),
            .line = bare_game(record, id),
            .notes = game.notes};
  const std::span<const Move> moves = card.line.moves;
  Json listed = {{"id", id},
                 {"modified", modified},
                 {"origin", card.origin},
                 {"rules", describe(card.rules)},
                 {"tags", Json::array()},
                 {"comment", record.comment},
                 {"plies", moves.size()},
                 {"opening", to_string(moves.first(std::min(kOpeningPlies, moves.size())))},
                 {"played", game.was_played}};
  for (const auto& [name, value] : record.tags)
    listed["tags"].push_back(Json::array({name, value}));
  if (game.was_played && record.result) listed["result"] = name_of(*record.result);
  if (game.is_in_progress) listed["in_progress"] = true;
  if (game.is_diagram) listed["diagram"] = true;
  if (Json showing = showing_json(game); !showing.is_null()) listed["showing"] = std::move(showing);
  card.listed = json_line(listed);
  cards_.insert_or_assign(id, std::move(card));
  note_change();
}

void Catalogue::put_fault(const std::string& id, std::string_view fault, std::int64_t modified) {
  cards_.insert_or_assign(
      id,
      Card{json_line({{"id", id}, {"modified", modified}, {"fault", fault}}), modified, ++serial_});
  note_change();
}

void Catalogue::remove(const std::string& name) {
  cards_.erase(name);
  cards_.erase(cards_.lower_bound(name + kGameMark),
               cards_.lower_bound(name + static_cast<char>(kGameMark + 1)));
  note_change();
}

void Catalogue::note_change() {
  // Clearing even an empty table takes as long as it once was large.
  if (!by_origin_.empty()) by_origin_.clear();
  games_ = {};
}

const Catalogue::Card* Catalogue::holder_of(const std::string& origin,
                                            const std::vector<std::uint64_t>& notes) {
  if (by_origin_.empty()) {
    for (const auto& [id, card] : cards_) by_origin_.emplace(card.origin, &card);
  }
  const Card* holder = nullptr;
  for (auto [copy, end] = by_origin_.equal_range(origin); copy != end; ++copy) {
    const Card* card = copy->second;
    if ((holder == nullptr || card->is_own) && std::ranges::includes(card->notes, notes))
      holder = card;
  }
  return holder;
}

const std::string* Catalogue::holder_of(const KeptGame& game) {
  const Card* holder = holder_of(origin_of(game), game.notes);
  return holder != nullptr ? &holder->line.place : nullptr;
}

int Catalogue::repeat_at(const std::string& id) const {
  const auto card = cards_.find(id);
  return card == cards_.end() ? 0 : card->second.repeat;
}

std::vector<const Catalogue::Card*> Catalogue::newest_first() const {
  std::vector<const Card*> cards;
  cards.reserve(cards_.size());
  for (const auto& [id, card] : cards_) cards.push_back(&card);
  std::ranges::stable_sort(cards, std::greater(), &Card::modified);
  return cards;
}

std::string Catalogue::listing(std::int64_t serial) {
  std::string text = "[";
  for (const Card* card : newest_first()) {
    if (!card->is_own && !card->origin.empty() && holder_of(card->origin, card->notes)->is_own)
      continue;
    if (text.size() > 1) text += ',';
    const bool is_known = card->serial <= serial && serial <= serial_ && !card->origin.empty();
    text += is_known ? json_line(card->line.place) : card->listed;
  }
  return text + "]";
}

std::shared_ptr<const GameSet> Catalogue::games(Lines lines) {
  std::shared_ptr<const GameSet>& kept = games_[static_cast<std::size_t>(lines)];
  if (kept) return kept;
  GameSet games;
  std::unordered_set<std::string_view> seen;
  for (const Card* card : newest_first()) {
    const bool is_wanted = lines == Lines::kAll ? !card->line.moves.empty() : card->was_played;
    if (is_wanted && seen.insert(card->origin).second) games.add(card->rules, card->line);
  }
  return kept = std::make_shared<const GameSet>(std::move(games));
}

}  // namespace tablut
