#pragma once

#include <functional>
#include <map>
#include <string_view>
#include <utility>

#include "tools/analysis/json.h"
#include "tools/protocols/json_query.h"
#include "tools/protocols/protocol.h"

namespace tablut {

/// JSON lines in and out, as `docs/analysis.md` describes. Every query gets one `final` answer.
/// It must outlive the tasks that it gives the analyzer.
class JsonProtocol final : public Protocol {
 public:
  /// How many searches of any length the analyzer should have room for.
  static constexpr int kLongSearches = 4;

  JsonProtocol(const Variant& variant, Analyzer& analyzer, SendLine send)
      : variant_(variant), analyzer_(analyzer), send_(std::move(send)) {}

  Analyzer& analyzer() override { return analyzer_; }
  void receive(std::string_view line) override;
  void refuse(std::string_view reason) override;
  void cancel_all() override;

 private:
  void start_analysis(const JsonQuery& query);
  void start_review(const JsonQuery& query);
  void cancel(const JsonQuery& query);

  /// Returns the query's `keep_going`.
  std::function<bool()> open(const Json& id);
  void close(const Json& id, const Json& body);
  void answer(const Json& id, bool final, const Json& body) const;

  const Variant& variant_;
  Analyzer& analyzer_;
  SendLine send_;
  /// Whether each open query is still wanted.
  std::map<Json, bool> wanted_;
};

}  // namespace tablut
