#include "tools/report/render.h"

#include <fmt/chrono.h>
#include <inja/inja.hpp>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <sstream>

#include "core/base/builtin.h"
#include "core/base/counted.h"
#include "core/base/text.h"
#include "core/notation.h"
#include "core/version.h"
#include "core/wording.h"
#include "tools/report/board_picture.h"
#include "tools/report/chart.h"
#include "tools/report/escape.h"

namespace tablut {

/// CMake makes it from `templates/`.
std::span<const BuiltinFile> report_templates();

namespace {

using Value = nlohmann::json;
using Arguments = inja::Arguments;

constexpr std::string_view kBeforeDate = "Written on ";
/// No name may hold a control character, so none can add a cell.
constexpr const char* kBetweenCells = "\t";

std::string template_text(std::string_view name) {
  for (const BuiltinFile& file : report_templates()) {
    if (fmt::format("{}{}", file.name, file.extension) != name) continue;
    std::string text(file.text);
    for (std::size_t at = 0; (at = text.find("\\\n", at)) != std::string::npos;)
      text.erase(at, text.find_first_not_of(' ', at + 2) - at);
    if (file.extension == ".table") inja::replace_substring(text, " | ", kBetweenCells);
    return text;
  }
  throw std::logic_error(fmt::format("there is no template {}", name));
}

/// "62". Nearly all is not rounded to all, nor nearly none to none.
std::string points(double share) {
  const double to_an_end = std::min(share, 1 - share);
  return fmt::format("{:.{}f}", 100 * share, to_an_end > 0.0005 && to_an_end < 0.01 ? 1 : 0);
}

/// SVG does not wrap text. This breaks it at spaces where it can, and never within a letter.
std::vector<std::string> wrapped(std::string text, std::size_t most_bytes) {
  std::vector<std::string> lines;
  while (text.size() > most_bytes) {
    std::size_t end = text.rfind(' ', most_bytes - 1) + 1;
    if (end == 0) {
      end = most_bytes;
      while (end > 1 && (text[end] & 0xc0) == 0x80) --end;
    }
    lines.push_back(text.substr(0, end));
    text.erase(0, end);
  }
  lines.push_back(text);
  return lines;
}

void add_words(inja::Environment& words) {
  words.add_callback("points", 1, [](Arguments& a) { return points(*a[0]); });
  words.add_callback("percent", 1, [](Arguments& a) { return points(*a[0]) + "%"; });
  words.add_callback("share", 2, [](Arguments& a) {
    return fmt::format("{}% ({}–{})", points(*a[0]), points(a[1]->at(0)), points(a[1]->at(1)));
  });
  words.add_callback("probability", 1, [](Arguments& a) -> std::string {
    if (*a[0] > 0.99) return "over 99%";
    return *a[0] < 0.01 ? "under 1%" : points(*a[0]) + "%";
  });
  words.add_callback("fixed", 2, [](Arguments& a) {
    return fmt::format("{:.{}f}", a[0]->get<double>(), a[1]->get<int>());
  });
  words.add_callback("ratio", 1, [](Arguments& a) {
    const double ratio = *a[0];
    return ratio < 10 ? fmt::format("{:#.2g}", ratio) : fmt::format("{:.0f}", ratio);
  });
  words.add_callback("signed", 1, [](Arguments& a) {
    const long long whole = std::llround(a[0]->get<double>());
    return whole == 0 ? "0" : fmt::format("{:+}", whole);
  });
  words.add_callback("commas", 1, [](Arguments& a) { return with_commas(*a[0]); });
  words.add_callback("plies", 1, [](Arguments& a) { return plies_text(*a[0]); });
  words.add_callback("counted", 2, [](Arguments& a) {
    const std::string noun = *a[1];
    return a[0]->is_number_integer() ? counted(a[0]->get<std::int64_t>(), noun)
                                     : counted(a[0]->get<double>(), noun);
  });
  words.add_callback("wrapped", 2, [](Arguments& a) { return wrapped(*a[0], *a[1]); });
  words.add_callback("colour", 1, [](Arguments& a) { return colour_named(*a[0]); });
  words.add_callback("date_line", 0, [](Arguments& /*none*/) {
    return fmt::format("{}{:%Y-%m-%d at %H:%M} UTC, by tablut {}.", kBeforeDate,
                       fmt::gmtime(std::time(nullptr)), kVersion);
  });
}

/// where(rows, key, value) gives the rows that have that value, and pick(rows, indices) those.
void add_selections(inja::Environment& selections) {
  selections.add_callback("where", 3, [](Arguments& a) {
    Value rows = Value::array();
    std::copy_if(a[0]->begin(), a[0]->end(), std::back_inserter(rows),
                 [&](const Value& row) { return row.at(a[1]->get<std::string>()) == *a[2]; });
    return rows;
  });
  selections.add_callback("pick", 2, [](Arguments& a) {
    Value rows = Value::array();
    for (const std::size_t i : *a[1]) {
      if (i < a[0]->size()) rows.push_back(a[0]->at(i));
    }
    return rows;
  });
}

std::string fill(std::string_view name, const Value& data);

/// The first row has the headings.
using TableRows = std::vector<std::vector<std::string>>;

TableRows table_rows(const std::string& text) {
  TableRows rows;
  for (const std::string_view line : split(text, "\n")) {
    std::vector<std::string>& row = rows.emplace_back();
    std::istringstream cells(std::string(line) + kBetweenCells);
    for (std::string cell; std::getline(cells, cell, *kBetweenCells);) row.push_back(cell);
  }
  return rows;
}

void write_html_table(std::ostream& out, const TableRows& rows) {
  // A printer repeats a head on each page.
  out << "<table><thead>";
  for (const std::vector<std::string>& row : rows) {
    out << "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      out << fmt::format(R"(<{0} data-heading="{1}">{2}</{0}>)", &row == rows.data() ? "th" : "td",
                         html_escaped(rows[0][i]), html_escaped(row[i]));
    }
    out << (&row == rows.data() ? "</tr></thead>\n" : "</tr>\n");
  }
  out << "</table>";
}

void write_text_table(std::ostream& out, const TableRows& rows) {
  std::vector<std::size_t> widths;
  for (const std::vector<std::string>& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  for (const std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      out << (i == 0 ? fmt::format("  {:<{}}", row[i], widths[i])
                     : fmt::format("  {:>{}}", row[i], widths[i]));
    }
    out << "\n";
  }
}

/// These write their own markup, and so get past the escaping of values.
void add_figures(inja::Environment& figures, std::ostream& out, bool html) {
  // table(name, rows, extra): the table's template sees the last two under those names.
  figures.add_void_callback("table", [&out, html](Arguments& a) {
    const Value data = {{"rows", *a[1]}, {"extra", *a.back()}};
    const auto write = html ? write_html_table : write_text_table;
    write(out, table_rows(fill(a[0]->get<std::string>() + ".table", data)));
  });
  figures.add_void_callback("chart", 2, [&out](Arguments& a) { out << chart_html(*a[0], *a[1]); });
  figures.add_void_callback("board", 2, [&out](Arguments& a) {
    const Variant variant(parse_description(a[0]->get<std::string>()));
    std::vector<Move> line;
    for (const Value& move : *a[1]) line.push_back(move_from(move.get<std::string>()));
    out << board_picture(variant, variant.start(), line);
  });
  figures.add_void_callback("heat_map", 2, [&out](Arguments& a) {
    std::array<double, kSquareCount> shares{};
    for (Square square = 0; square < kSquareCount; ++square)
      shares[square] = a[1]->value(square_name(square), 0.0);
    out << heat_picture(Variant(parse_description(a[0]->get<std::string>())), shares);
  });
}

std::string fill(std::string_view name, const Value& data) {
  const bool markup = name.ends_with(".html") || name.ends_with(".svg");
  std::ostringstream out;
  inja::Environment environment;
  environment.set_html_autoescape(markup);
  environment.set_search_included_templates_in_files(false);
  environment.set_include_callback([&](const auto& /*folder*/, const std::string& included) {
    return environment.parse(template_text(included));
  });
  add_words(environment);
  add_selections(environment);
  add_figures(environment, out, markup);
  environment.render_to(out, environment.parse(template_text(name)), data);
  return out.str();
}

}  // namespace

std::string render(std::string_view name, const Json& data) { return fill(name, Value(data)); }

std::vector<std::string> render_lines(std::string_view name, const Json& data) {
  const std::string text = render(name, data);
  const std::vector<std::string_view> lines = split(text, "\n");
  return {lines.begin(), lines.end()};
}

std::string undated(std::string page) {
  if (const std::size_t at = page.find(kBeforeDate); at != std::string::npos)
    page.erase(at + kBeforeDate.size(), std::string_view("2000-01-01 at 00:00").size());
  return page;
}

}  // namespace tablut
