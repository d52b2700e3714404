#include "training/data/run_origin.h"

#include <fmt/format.h>

#include "core/base/json_lines.h"
#include "core/base/publish.h"

namespace tablut {

void to_json(Json& json, const RunOrigin& origin) {
  json = {{"program_version", origin.program_version}, {"from", nullptr}};
  if (!origin.from) return;
  json["from"] = {{"model", *origin.from},
                  {"network", origin.network},
                  {"rules", origin.rules},
                  {"steps", origin.steps},
                  {"distilled_positions", origin.distilled_positions}};
}

std::string describe(const RunOrigin& origin) {
  const std::string source = origin.from ? fmt::format("{} ({}; {} rules; step {})", *origin.from,
                                                       origin.network, origin.rules, origin.steps)
                                         : "nothing";
  return fmt::format("{}from {}, by tablut {}", origin.distilled_positions > 0 ? "distilled " : "",
                     source, origin.program_version);
}

void write_origin(const RunDirectory& run, const RunOrigin& origin) {
  // A path need not be UTF-8.
  publish_text(run.origin(),
               Json(origin).dump(-1, ' ', false, Json::error_handler_t::replace) + '\n',
               Existing::kReplace);
}

std::optional<RunOrigin> read_origin(const RunDirectory& run) {
  std::optional<RunOrigin> origin;
  read_json_lines(run.origin(), [&](const Json& json) {
    origin.emplace().program_version = json.at("program_version");
    const Json& from = json.at("from");
    if (from.is_null()) return;
    origin->from = from.at("model").get<std::string>();
    origin->network = from.at("network");
    origin->rules = from.at("rules");
    origin->steps = from.at("steps");
    origin->distilled_positions = from.at("distilled_positions");
  });
  return origin;
}

}  // namespace tablut
