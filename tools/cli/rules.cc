#include <fmt/format.h>

#include "core/notation.h"
#include "core/rule_sentences.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"

namespace tablut {
namespace {

struct RulesCommand {
  std::optional<std::string> other;
  RulesFlags rules;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("List the rule sets, state one, or say how two differ");
    app.footer("Examples:\n  tablut rules saami\n  tablut rules saami saami-2026");
    rules.declare(app, "NAME,--rules");
    app.add_option("OTHER", other, "Rules to compare them with");
    declare_json_flag(app, json);
  }

  void list() const {
    Json value = {{"presets", Json::array()}};
    for (const Preset& preset : presets()) {
      value["presets"].push_back(preset.name);
      value["summaries"][preset.name] = preset.summary;
      if (!json) fmt::print("{:<20}{}\n", preset.name, preset.summary);
    }
    if (json) print_json(value);
  }

  void state(Rules stated) const {
    if (json) {
      Json value = {{"rules", describe(stated)}, {"aim", aim_sentence(stated)}};
      for (const auto& [key, text] : settings_of(stated).values()) value["options"][key] = text;
      for (const auto& [topic, text] : rule_sentences(stated))
        value["sentences"].push_back({{"topic", topic}, {"text", text}});
      print_json(value);
      return;
    }
    fmt::print("{}\n\n{}\n\n{}\n", describe(stated), aim_sentence(stated), diagram(stated.start));
    for (const auto& [topic, text] : rule_sentences(stated)) fmt::print("{}: {}\n", topic, text);
  }

  void compare(const Rules& first, const Rules& second) const {
    const std::array names{describe(first), describe(second)};
    const std::array sentences{rule_sentences(first), rule_sentences(second)};
    Json differences = Json::array();
    std::string text;
    for (std::size_t i = 0; i < sentences[0].size(); ++i) {
      const RuleSentence& one = sentences[0][i];
      const RuleSentence& two = sentences[1][i];
      if (one == two) continue;
      differences.push_back({{"topic", one.topic}, {"texts", Json::array({one.text, two.text})}});
      text += fmt::format("{}\n  {}: {}\n  {}: {}\n", one.topic, names[0], one.text, names[1],
                          two.text);
    }
    if (json) {
      print_json({{"rules", names}, {"differences", differences}});
    } else {
      fmt::print("{}", text.empty() ? "They are the same game.\n" : text);
    }
  }

  void run() const {
    if (!rules.rules && !other && rules.assignments.empty()) {
      list();
    } else if (other) {
      compare(rules.variant({}).rules(), Variant(load_rules(*other)).rules());
    } else {
      state(rules.variant({}).rules());
    }
  }
};

}  // namespace

void declare_rules(CLI::App& app) { attach<RulesCommand>(app); }

}  // namespace tablut
