#include "tools/book/job.h"

#include <fmt/format.h>

#include "core/base/digest.h"
#include "core/base/error.h"
#include "core/game_json.h"
#include "tools/book/book.h"

namespace tablut {
namespace {

const char* name_of(BookJob::Kind kind) {
  return kind == BookJob::Kind::kProve ? "prove" : "analyse";
}

}  // namespace

std::string BookJob::name() const {
  return fmt::format("{}-{:016x}", name_of(kind), digest_of(book_key(game)));
}

Json job_json(const BookJob& job) {
  return {{"kind", name_of(job.kind)},
          {"start", to_string(job.game.position_at(0))},
          {"moves", move_names(job.game.moves())},
          {"amount", job.amount}};
}

BookJob job_from(const Json& json, const Variant& variant) {
  try {
    const bool proves = json.at("kind") == name_of(BookJob::Kind::kProve);
    BookJob job{proves ? BookJob::Kind::kProve : BookJob::Kind::kAnalyse,
                Game(variant, parse_position(json.at("start").get<std::string>(), Side::kWhite)),
                json.at("amount")};
    for (const Json& move : json.at("moves")) {
      job.game.waive_repetition();
      job.game.play_checked(move_from(move.get<std::string>()));
    }
    if (job.game.over() || job.amount < 1) throw InputError("the job has nothing to do");
    return job;
  } catch (const Json::exception& error) {
    throw InputError("not a job: {}", error.what());
  }
}

}  // namespace tablut
