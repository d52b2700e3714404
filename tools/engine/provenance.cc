#include "tools/engine/provenance.h"

#include <fmt/format.h>

#include <algorithm>

namespace tablut {

Provenance provenance_of(const Engine& engine) {
  return {describe(engine.variant().rules()), engine.model().name()};
}

Json with_provenance(const Provenance& provenance, Json answer) {
  return with_provenance(std::span(&provenance, 1), std::move(answer));
}

Json with_provenance(std::span<const Provenance> parts, Json answer) {
  const auto shared = [&](std::string Provenance::* name) {
    const bool alike = std::ranges::adjacent_find(parts, std::not_equal_to(), name) == parts.end();
    return alike && !parts.empty() ? Json(parts.front().*name) : Json();
  };
  answer["rules"] = shared(&Provenance::rules);
  answer["model"] = shared(&Provenance::model);
  return answer;
}

std::string describe(const Provenance& provenance) {
  return fmt::format("Rules: {}\nNetwork: {}\n", provenance.rules, provenance.model);
}

}  // namespace tablut
