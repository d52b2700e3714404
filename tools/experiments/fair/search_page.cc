#include "tools/experiments/fair/search_page.h"

#include <fmt/format.h>

#include "core/base/counted.h"
#include "tools/experiments/balance/summary_chart.h"
#include "tools/experiments/balance/wording.h"
#include "tools/report/board_picture.h"

namespace tablut {
namespace {

std::string finals_section(const SearchReport& report) {
  const FairSearch& search = report.search;
  const MeasureOptions& options = search.study.measure;
  std::string boards;
  for (const Placing& placing : report.selection.finals) {
    const RulesCandidate& candidate = report.candidate_of(placing);
    const Variant variant(candidate.rules);
    boards += html_figure(candidate.name, board_picture(variant, variant.start()),
                          describe(candidate.rules));
  }
  const std::string key = fmt::format(
      "The ranking is by the share of games won by the side that wins fewer, which reaches 50% "
      "only if the rules are both fair and decisive. White's score counts a draw as ½. Brackets "
      "are 95% intervals. The verdict is fair if the whole of the score's interval lies from {} to "
      "{}, and unfair if none of it does. Pieces change in symmetric sets, each named by one of "
      "its squares.",
      percent(0.5 - search.tolerance), percent(0.5 + search.tolerance));
  return html_element("h2", "The finalists") +
         html_element("p",
                      "These were trained and played again, with new seeds, so the luck by which "
                      "they were chosen does not flatter them. " +
                          report.finals.networks) +
         html_table(finals_table(report)) + html_note(key) +
         html_figure("Who wins", summary_html(report.finals.variants),
                     fmt::format("{} of each, at {} a move.", counted(options.games, "game"),
                                 counted(options.visits.back(), "visit"))) +
         R"(<p><a href="final/report.html">Their full study</a> has the trends, openings and endings.</p>)" +
         html_grid(boards);
}

std::string screening_section(const SearchReport& report) {
  const ScreenOptions& screen = report.search.screen;
  if (report.selection.rounds.empty()) return "";
  std::string html =
      html_element("h2", "The screening") +
      html_element("p", fmt::format("{} were tried, each with one small network. The last round "
                                    "comes first. Do not quote these figures: their intervals "
                                    "leave out the luck of training, and the best are best partly "
                                    "by luck. Rules that only stronger players find fair can be "
                                    "lost here.",
                                    counted(report.search.candidates.size(), "candidate")));
  for (auto round = static_cast<int>(report.selection.rounds.size()) - 1; round >= 0; --round) {
    html += html_table(round_table(report, round)) +
            html_note(fmt::format(
                "After {} of {}training, {} each at {} a move.",
                counted(screen.positions_in(round), "position"), round > 0 ? "further " : "",
                counted(screen.games_in(round), "game"), counted(screen.visits, "visit")));
  }
  return html;
}

}  // namespace

std::string search_page(const SearchReport& report) {
  return html_page(
      report.search.study.title, conclusion_of(report),
      html_warnings(warnings_about(report)) + finals_section(report) + screening_section(report));
}

}  // namespace tablut
