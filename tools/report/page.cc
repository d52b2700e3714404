#include "tools/report/page.h"

#include <fmt/format.h>

namespace tablut {
namespace {

constexpr std::string_view kStyle = R"(
:root{color-scheme:light dark}
body{font:15px/1.5 system-ui,sans-serif;max-width:72rem;margin:2rem auto;padding:0 1rem;overflow-wrap:break-word}
h2{margin-top:2.5rem;border-bottom:1px solid #8886}
h3{font-size:1.05rem}
p,li{max-width:52rem}
.grid{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(22rem,100%),1fr));gap:2rem;margin:2rem 0}
figure,figure h3,figure p{margin:0}
figure{break-inside:avoid;max-width:52rem}
figcaption{font-size:.85rem;opacity:.75}
.table{overflow-x:auto;margin:.5rem 0 1rem}
table{border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:.2rem .7rem;text-align:right;border-bottom:1px solid #8884}
td+td{white-space:nowrap}
th:first-child,td:first-child{text-align:left;padding-left:0;min-width:8rem}
aside{border-left:4px solid #d9531e;background:#d9531e14;padding:.1rem 1rem;margin:1rem 0}
)";

}  // namespace

std::string html_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    const bool special = std::string_view("<>&\"'").find(c) != std::string_view::npos;
    escaped += special ? fmt::format("&#{};", int{c}) : std::string(1, c);
  }
  return escaped;
}

std::string html_element(std::string_view tag, std::string_view text) {
  return fmt::format("<{0}>{1}</{0}>", tag, html_escaped(text));
}

std::string html_table(const TextTable& rows) {
  std::string html;
  for (const std::vector<std::string>& row : rows) {
    html += "<tr>";
    for (const std::string& text : row)
      html += html_element(&row == rows.data() ? "th" : "td", text);
    html += "</tr>\n";
  }
  return fmt::format("<div class=\"table\"><table>{}</table></div>\n", html);
}

std::string html_figure(std::string_view title, std::string_view html, std::string_view caption) {
  return fmt::format("<figure>{}{}{}</figure>\n", html_element("h3", title), html,
                     html_element("figcaption", caption));
}

std::string html_grid(std::string_view html) {
  return fmt::format("<div class=\"grid\">{}</div>\n", html);
}

std::string html_page(std::string_view title, std::string_view html) {
  return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>{0}</title><style>{1}</style>
<main><h1>{0}</h1>
{2}</main></html>
)",
                     html_escaped(title), kStyle, html);
}

}  // namespace tablut
