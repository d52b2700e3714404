#include "tools/web/searches.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "tools/engine/provenance.h"
#include "tools/engine/reliability.h"
#include "tools/web/search_routes.h"

namespace tablut {
namespace {

const Model& model_in(const Request& request, const std::vector<Model>& models) {
  if (request.find("model") == nullptr) return models.front();
  const std::string name = request.text("model");
  const auto model = std::ranges::find(models, name, name_on_page);
  if (model == models.end()) {
    throw InputError("the model {} is not one that this server was started with", excerpt(name));
  }
  return *model;
}

}  // namespace

std::string name_on_page(const Model& model) {
  return model.name().empty() ? "shipped" : model.name();
}

Searches::Searches(SearchOptions options) : options_(std::move(options)), random_(options_.seed) {}

std::vector<std::string_view> Searches::routes() {
  std::vector<std::string_view> names;
  for (const SearchRoute& route : search_routes()) names.push_back(route.name);
  return names;
}

ReadySearch Searches::prepare(std::string_view route, const Request& request) {
  const auto found = std::ranges::find(search_routes(), route, &SearchRoute::name);
  if (found == search_routes().end()) throw InputError("there is no search {}", excerpt(route));
  const SearchRoute::Start start = found->read(request, options_);
  const auto variant = std::make_shared<const Variant>(request.rules());
  const auto game = std::make_shared<const Game>(request.game(*variant, "start"));
  const EngineSetup setup = setup_for(request);

  return [this, start, variant, game, setup](const Listener& listener) -> SearchStep {
    if (!engine_ || engine_->setup() != setup) engine_.emplace(setup, options_.warn);
    const auto send = [send = listener.send, provenance = provenance_of(*engine_)](Json report) {
      send(with_provenance(provenance, std::move(report)));
    };
    const auto signing = std::make_shared<const Listener>(Listener{send, listener.present});
    // The captures keep alive all that the workplace refers to.
    return [step = start({*engine_, *game, random_, *signing}), variant, game, signing] {
      return step();
    };
  };
}

Json Searches::network(const Request& request) const {
  const Rules rules = request.rules();
  const Model model = model_in(request, options_.models).under(rules);
  return with_provenance(
      Provenance{describe(rules), model.name()},
      {{"reliability", reliability_of(model, rules)}, {"borrowed", !model.knows(rules)}});
}

EngineSetup Searches::setup_for(const Request& request) const {
  return {request.rules(), model_in(request, options_.models), options_.device, options_.analyzer};
}

}  // namespace tablut
