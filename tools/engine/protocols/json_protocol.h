#pragma once

#include <functional>
#include <map>
#include <string_view>

#include "core/base/json.h"
#include "tools/engine/protocols/protocol.h"
#include "tools/engine/request.h"

namespace tablut {

/// JSON lines in and out, as `docs/analysis.md` describes. Every query gets one `final` answer.
/// It must outlive the tasks that it gives the engine.
class JsonProtocol final : public Protocol {
 public:
  /// How many searches of any length the engine should have room for.
  static constexpr int kLongSearches = 4;

  using Protocol::Protocol;

  void receive(std::string_view line) override;
  void refuse(std::string_view reason) override;
  void cancel_all() override;

 private:
  void start_analysis(const Json& id, const Request& query);
  void start_review(const Json& id, const Request& query);
  void cancel(const Json& id, const Request& query);

  /// Returns the query's `keep_going`.
  std::function<bool()> open(const Json& id);
  void close(const Json& id, const Json& body);
  void answer(const Json& id, bool final, const Json& body) const;

  /// Whether each open query is still wanted.
  std::map<Json, bool> wanted_;
};

}  // namespace tablut
