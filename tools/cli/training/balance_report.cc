#include "tools/cli/training/balance_report.h"

#include <fmt/format.h>

#include "core/base/json.h"
#include "core/wording.h"
#include "tools/cli/flags.h"
#include "tools/experiments/balance/remarks.h"
#include "tools/experiments/balance/report_data.h"
#include "tools/experiments/balance/tables.h"
#include "tools/experiments/balance/wording.h"

namespace tablut {

void print_table(const TextTable& table) {
  std::vector<std::size_t> widths(table.front().size());
  for (const std::vector<std::string>& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const std::vector<std::string>& row : table) {
    fmt::print("  {:<{}}", row.front(), widths.front());
    for (std::size_t i = 1; i < row.size(); ++i) fmt::print("  {:>{}}", row[i], widths[i]);
    fmt::print("\n");
  }
  fmt::print("\n");
}

void print_balance_report(const StudyDirectory& directory, const BalanceReport& report, bool json) {
  if (json) {
    print_json(report_json(report));
    return;
  }
  for (const Findings& variant : report.variants) {
    fmt::print("{}: {}\n\n", variant.name, verdict_of(variant));
    print_table(cell_table(variant));
    for (const std::string& remark : remarks_on(variant)) fmt::print("  {}\n", remark);
    for (const std::string& warning : warnings_about(variant))
      fmt::print("  Warning: {}\n", warning);
    fmt::print("\n");
  }
  if (report.variants.size() > 1) {
    print_table(fairness_table(report.variants));
    print_table(decisiveness_table(report.variants));
    fmt::print("{}\n", conclusion_of(report.variants));
  }
  if (const std::string people = conclusion_on_people(report.variants); !people.empty())
    fmt::print("{}\n", people);
  for (const std::string& note : report.notes) fmt::print("{}\n", note);
  fmt::print("{}\nIntervals are 95%. The full report is {}\n", report.networks,
             directory.html().string());
}

}  // namespace tablut
