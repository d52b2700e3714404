#include "tools/web/server.h"

#include <gmock/gmock.h>
#include <httplib.h>

#include <future>

#include "core/base/text.h"
#include "tests/support/fake_model.h"
#include "tests/support/games.h"
#include "tests/support/scratch.h"

namespace tablut {
namespace {

using testing::HasSubstr;

constexpr int kMostVisits = 50'000'000;

ServerOptions options_on(int port, const std::filesystem::path& library = data_file("library-v1")) {
  ServerOptions options;
  options.port = port;
  options.library = library;
  options.search.models = {fake_model(), Model("brainking")};
  options.search.max_visits = kMostVisits;
  return options;
}

class Server : public testing::Test {
 protected:
  [[nodiscard]] httplib::Client client() const {
    httplib::Client made("127.0.0.1", server_.port());
    made.set_read_timeout(300);
    return made;
  }

  /// The answer, or a search's last report.
  [[nodiscard]] Json post(const std::string& route, Json body) const {
    if (!body.contains("rules")) body["rules"] = "brainking";
    const auto response = client().Post("/api/" + route, body.dump(), "application/json");
    return Json::parse(lines_of(response->body).back());
  }

  [[nodiscard]] std::string error_of(const std::string& route, const Json& body) const {
    return post(route, body).value("error", "");
  }

  /// The entry of its first game.
  [[nodiscard]] Json imported(const Json& source) const {
    return post("library/load", {{"id", post("library/import", source)["first"]}});
  }

  [[nodiscard]] int port() const { return server_.port(); }

 private:
  Scratch scratch_;
  WebServer server_{options_on(0, scratch_ / "games")};
};

TEST_F(Server, ServesThePageAndNoOtherFile) {
  const auto page = client().Get("/");
  EXPECT_THAT(page->body, HasSubstr("<title>Tablut"));
  EXPECT_THAT(page->get_header_value("Content-Security-Policy"), HasSubstr("default-src 'self'"));
  EXPECT_THAT(client().Get("/main.js")->get_header_value("Content-Type"), HasSubstr("javascript"));

  const Scratch scratch;
  const std::string rules = scratch.write("rules.toml", "");
  EXPECT_EQ(client().Get("/tsconfig.json")->status, 404);
  EXPECT_EQ(client().Get(rules)->status, 404);
  EXPECT_THAT(error_of("position", {{"rules", rules}}), HasSubstr("are none of"));
  EXPECT_THAT(error_of("analyze", {{"model", data_file("run-v1")}, {"visits", 1}}),
              HasSubstr("not one that this server was started with"));
}

TEST_F(Server, AnswersOnlyItsOwnPage) {
  const auto status = [&](const httplib::Headers& headers) {
    return client().Get("/api/setup", headers)->status;
  };

  EXPECT_EQ(status({{"Host", "localhost:1234"}, {"Origin", "http://localhost:1234"}}), 200);
  EXPECT_EQ(status({{"Host", "localhost.example:1234"}}), 403);
  EXPECT_EQ(status({{"Origin", "http://site.example"}}), 403);
  EXPECT_EQ(status({{"Origin", "http://127.0.0.1:1"}}), 403);
  EXPECT_EQ(status({{"Origin", "null"}}), 403);
}

TEST_F(Server, DoesNotShareItsPort) {
  EXPECT_THAT([&] { const WebServer second(options_on(port())); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("--port")));
}

TEST_F(Server, RefusesWhatIsTooMuchOrMalformed) {
  const auto status = [&](const std::string& body) {
    return client().Post("/api/position", body, "application/json")->status;
  };

  EXPECT_EQ(status(std::string(33 << 20, ' ')), 413);
  EXPECT_EQ(status("{"), 400);
  EXPECT_EQ(status(std::string(200'000, '[') + std::string(200'000, ']')), 400);
  EXPECT_THAT(error_of("analyze", {{"visits", kMostVisits + 1}}), HasSubstr("from 1 to 50000000"));
  EXPECT_THAT(error_of("move", {{"level", 0}}), HasSubstr("level must be"));
  EXPECT_THAT(error_of("position", {{"moves", "e3-b3 e4-d4"}}), HasSubstr("move 2 (e4-d4)"));
}

TEST_F(Server, TellsThePageWhatEachMoveCaptures) {
  const Json position = post("position", {{"start", "/9/9/1Tt6/9/9/3T5/6K2/9/8t/ w"}});

  EXPECT_EQ(position["legal"]["d6-d3"], Json::array({"c3"}));
  EXPECT_EQ(position["legal"]["d6-d4"], Json::array());
  EXPECT_EQ(position["pieces"]["g7"], "king");
  EXPECT_EQ(position["escapes"].size(), 4);
  EXPECT_EQ(position["status"], "White to move");
}

TEST_F(Server, ExportsWhatItImported) {
  const std::string turns = "1. e3-b3 d1-d3\n[|Risky.]\n\n1b.1.1a. ..... f1-f3\n";
  const Json record =
      imported({{"text", "[attackers:Ann]\n[result:1]\n" + turns}, {"chosen", "brainking"}});
  const auto otg = post("export", record)["otg"].get<std::string>();

  EXPECT_THAT(otg, testing::StartsWith("[attackers:Ann]\n[result:1]\n"));
  EXPECT_THAT(otg, testing::EndsWith(turns));
}

TEST_F(Server, AsksForRulesOnlyWhereTheyMatter) {
  EXPECT_THAT(post("library/import", {{"text", "e3-b3"}})["choices"].dump(),
              HasSubstr("\"saami\""));
  EXPECT_EQ(imported({{"text", "e3-b3"}, {"chosen", "saami"}})["rules"], "saami");
  const Json record = imported({{"text", "e4-f4"}});
  EXPECT_EQ(post("export", record)["moves"], "1. e4-f4\n");
}

TEST_F(Server, DecodesTheBytesOfAFile) {
  // "White: Åsa", in Latin-1, and e4-f4.
  EXPECT_EQ(imported({{"bytes", "57686974653a20c573610a65342d6634"}})["tags"][0][1], "Åsa");
  EXPECT_THAT(error_of("library/import", {{"bytes", "5"}}), HasSubstr("hexadecimal"));
}

TEST_F(Server, NamesTheRulesAndTheNetworkOfASearch) {
  const Json report = post("analyze", {{"rules", "saami"}, {"visits", 2}});

  EXPECT_EQ(report["rules"], "saami");
  EXPECT_EQ(report["model"], fake_model().name());
}

TEST_F(Server, ExportsAReviewOnlyWithTheMovesThatItJudged) {
  Json record = imported({{"text", "Rules: brainking\ne3-b3 d1-d3"}});
  const Json report = post("review", {{"moves", "e3-b3"}, {"visits", 20}});
  const auto otg_with = [&](const char* move) {
    record["reviews"] = Json::array({{{"line", Json::array({move})}, {"report", report}}});
    return post("export", record)["otg"].get<std::string>();
  };

  EXPECT_THAT(otg_with("e3-b3"), HasSubstr("tablut review:"));
  EXPECT_THAT(otg_with("e3-h3"), testing::Not(HasSubstr("tablut review:")));
  record["reviews"][0]["line"][0] = "e3-b3";
  record["reviews"][0]["report"]["moves"][0]["ply"] = 3;
  EXPECT_THAT(error_of("export", record), HasSubstr("does not have"));
}

TEST_F(Server, SharesTheVisitsAmongTheLinesThatAreAskedFor) {
  // A network with no opinion would spend the last line's share on finding its move.
  const Json moves =
      post("analyze", {{"model", "brainking"}, {"visits", 1200}, {"lines", 3}})["moves"];

  EXPECT_GT(moves[2]["visits"], 240);
  EXPECT_EQ(moves[0]["twins"].size(), 7);
}

TEST_F(Server, SearchesAndSaysWhenTheRulesAreNotTheNetworks) {
  const Json analysis = post("analyze", {{"visits", 50}});
  EXPECT_EQ(analysis["stopped"], "visits");
  EXPECT_EQ(post("network", Json::object())["borrowed"], false);

  const Json review = post("review", {{"rules", "ashton"}, {"moves", "e3-h3"}, {"visits", 20}});
  EXPECT_EQ(review["moves"][0]["move"], "e3-h3");
  EXPECT_THAT(post("network", {{"rules", "ashton"}})["reliability"].get<std::string>(),
              HasSubstr("not for ashton"));

  const Json reply = post("move", {{"start", "/8t/9/9/9/9/9/t1Kt5/2t6/9/ w"}, {"level", 1}});
  EXPECT_EQ(reply["move"], "c7-c1");
}

TEST_F(Server, ANewSearchCancelsTheOneBefore) {
  std::promise<void> begun;
  std::string reports;
  auto endless = std::async(std::launch::async, [&] {
    const Json body = {{"rules", "brainking"}, {"visits", kMostVisits}};
    client().Post("/api/analyze", {}, body.dump(), "application/json",
                  [&](const char* data, std::size_t size) {
                    if (reports.empty()) begun.set_value();
                    reports.append(data, size);
                    return true;
                  });
  });
  begun.get_future().wait();

  EXPECT_EQ(post("analyze", {{"moves", "e3-b3"}, {"visits", 10}})["stopped"], "visits");
  endless.get();
  EXPECT_EQ(Json::parse(lines_of(reports).back())["stopped"], "cancelled");
}

TEST(Searches, EndWhenTheListenerLeaves) {
  Searches searches(options_on(0).search);
  std::vector<Json> reports;
  const Request request(json_line({{"rules", "brainking"}, {"visits", kMostVisits}}));

  SearchQueue().run(searches.prepare("analyze", request),
                    {.send = [&](const Json& report) { reports.push_back(report); },
                     .present = [&] { return reports.empty(); }});

  EXPECT_EQ(reports.back()["stopped"], "cancelled");
}

}  // namespace
}  // namespace tablut
