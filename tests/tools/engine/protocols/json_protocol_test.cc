#include "tools/engine/protocols/json_protocol.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "core/base/error.h"
#include "tests/support/fake_model.h"
#include "tests/support/games.h"

namespace tablut {
namespace {

class JsonLines : public testing::Test {
 protected:
  void send(std::string_view line) {
    try {
      protocol.receive(line);
    } catch (const InputError& error) {
      protocol.refuse(error.what());
    }
  }

  /// Steps until the query has its final answer.
  Json answer_to(const Json& id) {
    for (bool open = true;; open = engine.step()) {
      for (const Json& line : lines) {
        if (line["id"] == id && line["final"] == true) return line;
      }
      if (!open) throw std::runtime_error("no answer to " + id.dump());
    }
  }

  std::vector<Json> lines;
  Engine engine{{.model = fake_model(),
                 .analyzer = {.memory_mib = 512, .long_searches = JsonProtocol::kLongSearches}}};
  JsonProtocol protocol{engine,
                        [this](const std::string& line) { lines.push_back(Json::parse(line)); }};
};

TEST_F(JsonLines, AShortQueryOvertakesALongOneWhichCanBeCancelled) {
  send(R"({"id":"long","visits":100000000,"report_every":1000})");
  send(R"({"id":7,"moves":["e3-b3","d1-d3"],"visits":40,"lines":2})");

  const Json quick = answer_to(7);
  EXPECT_EQ(quick["visits"], 40);
  EXPECT_EQ(quick["moves"].size(), 2);
  EXPECT_EQ(lines[0]["id"], "long");
  EXPECT_EQ(lines[0]["final"], false);

  send(R"({"id":"stop","action":"cancel","target":"long"})");
  EXPECT_EQ(answer_to("stop")["cancelled"], Json::array({"long"}));
  EXPECT_EQ(answer_to("long")["stopped"], "cancelled");
  EXPECT_GE(answer_to("long")["visits"], 40);
}

TEST_F(JsonLines, AQueryThatWaitsIsCancelledWithoutWaiting) {
  for (int id = 0; id < 6; ++id) send(fmt::format(R"({{"id":{},"movetime":1000000}})", id));
  send(R"({"id":"r","action":"review","moves":"e3-b3 d1-d3"})");
  engine.step();

  send(R"({"id":"a","action":"cancel","target":5})");
  send(R"({"id":"b","action":"cancel","target":"r"})");
  engine.step();
  EXPECT_EQ(engine.open_tasks(), 5);
  EXPECT_EQ(answer_to(5).dump(), R"({"id":5,"final":true,"stopped":"cancelled"})");
  EXPECT_EQ(answer_to("r")["complete"], false);

  send(R"({"id":"all","action":"cancel"})");
  EXPECT_EQ(answer_to("all")["cancelled"].size(), 5);
  EXPECT_EQ(answer_to(0)["stopped"], "cancelled");
}

TEST_F(JsonLines, ABadQueryIsNamedAndLeavesTheOthersRunning) {
  send(R"({"id":"good","action":"review","moves":"e3-b3 d1-d3","visits":50})");
  engine.step();
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\"id\":1,\xff", "not a JSON object"},
      {"[1]", "not a JSON object"},
      {R"({"visits":5})", "has no id"},
      {R"({"id":[1]})", "id must be"},
      {R"({"id":"good"})", "still open"},
      {R"({"id":1,"vists":5})", "'vists'"},
      {R"({"id":1,"visits":0})", "visits must be"},
      {R"({"id":1,"movetime":1e300})", "movetime must be"},
      {R"({"id":1,"action":"solve"})", "'solve'"},
      {R"({"id":1,"position":"/9/ w"})", "9 ranks"},
      {R"({"id":1,"moves":["e3-b3","e5-e6"]})", "move 2"},
      {R"({"id":1,"moves":)" + std::string(300'000, '[') + std::string(300'000, ']') + "}",
       "must be a string"}};
  for (const auto& [query, cause] : cases) {
    send(query);
    EXPECT_THAT(lines.back().value("error", ""), testing::HasSubstr(cause));
  }

  EXPECT_EQ(lines.size(), cases.size());
  EXPECT_EQ(answer_to("good")["moves"].size(), 2);
}

TEST_F(JsonLines, EveryLineGetsOneFinalAnswerHoweverItIsDamaged) {
  const std::array<std::string, 3> queries{
      R"({"id":1,"position":"/8t/9/9/2K6/9/9/9/9/9/ b","moves":["i1-c1"],"visits":9,"lines":1})",
      R"({"id":2,"action":"review","moves":"e3-b3 d1-d3","visits":3,"report_every":1})",
      R"({"id":3,"action":"cancel","target":2})"};
  Random random(4);
  constexpr int kQueries = 1500;
  for (int i = 0; i < kQueries; ++i) {
    std::string query = random_element(random, queries);
    query[random_index(random, query.size())] = random_element(random, query);
    send(query);
    engine.step();
  }
  engine.settle();

  EXPECT_EQ(std::ranges::count(lines, true, [](const Json& line) { return line["final"] == true; }),
            kQueries);
}

}  // namespace
}  // namespace tablut
