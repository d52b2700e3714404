#pragma once

#include <span>
#include <string>

#include "core/base/json.h"
#include "tools/engine/engine.h"

namespace tablut {

/// The rules and the network behind an answer, as `--rules` and `--model` would name them.
struct Provenance {
  std::string rules;
  std::string model;

  bool operator==(const Provenance&) const = default;
};

Provenance provenance_of(const Engine& engine);

/// `answer`, with its `rules` and `model`.
Json with_provenance(const Provenance& provenance, Json answer);
/// The same for an answer of several parts. Whichever they do not share is null.
Json with_provenance(std::span<const Provenance> parts, Json answer);

/// "Rules: saami" and "Network: runs/cpu", each with its line end.
std::string describe(const Provenance& provenance);

}  // namespace tablut
