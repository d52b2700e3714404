#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/notation.h"
#include "tests/support/games.h"
#include "tests/tools/cli/program_runner.h"
#include "tools/records/reader.h"

namespace tablut {
namespace {

using testing::HasSubstr;

nlohmann::json state_of(const Position& position, std::string_view turn) {
  nlohmann::json state{{"turn", turn}};
  for (Square square = 0; square < kSquareCount; ++square) {
    const char* cell = square == kCentre ? "THRONE" : "EMPTY";
    if (position.black.has(square)) cell = "BLACK";
    if (position.white().has(square)) cell = square == position.king ? "KING" : "WHITE";
    state["board"][rank_of(square)][file_of(square)] = cell;
  }
  return state;
}

/// A stand-in for the referee, on loopback, with the program as its one client.
class Bologna : public testing::Test {
 protected:
  void SetUp() override {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* const plain = reinterpret_cast<sockaddr*>(&address);
    ASSERT_EQ(bind(listener_, plain, size), 0);
    ASSERT_EQ(listen(listener_, 1), 0);
    getsockname(listener_, plain, &size);
    port_ = std::to_string(ntohs(address.sin_port));
  }

  void TearDown() override {
    hang_up();
    close(listener_);
  }

  void start(const std::string& colour, const std::string& visits = "50") {
    std::filesystem::remove(saved_);
    program_.emplace(std::vector<std::string>{"tablut", "bologna", colour, "3600", "127.0.0.1",
                                              "--visits", visits, "--port", port_, "--save", saved_,
                                              "--threads", "1", "--ponder", "--json"});
    client_ = accept(listener_, nullptr, nullptr);
    EXPECT_EQ(receive(), "Tablut");
  }

  void hang_up() {
    if (client_ >= 0) close(std::exchange(client_, -1));
  }

  void send_bytes(std::string_view bytes) const {
    send(client_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
  }

  void send_message(std::string_view text) const {
    const std::uint32_t length = htonl(text.size());
    send_bytes({reinterpret_cast<const char*>(&length), sizeof length});
    send_bytes(text);
  }

  void send_state() const {
    constexpr std::array kEnds{"WHITEWIN", "DRAW", "BLACKWIN"};
    const char* const mover = game_.mover() == Side::kWhite ? "WHITE" : "BLACK";
    send_message(state_of(game_.position(),
                          game_.over() ? kEnds[static_cast<int>(game_.outcome()->result)] : mover)
                     .dump());
  }

  [[nodiscard]] nlohmann::json receive() const {
    std::uint32_t length = 0;
    recv(client_, &length, sizeof length, MSG_WAITALL);
    std::string text(ntohl(length), ' ');
    recv(client_, text.data(), text.size(), MSG_WAITALL);
    return nlohmann::json::parse(text);
  }

  /// Sends the state, and plays the client's answer.
  void let_client_move() {
    send_state();
    const nlohmann::json answer = receive();
    game_.play_checked(
        tablut::move(answer["from"].get<std::string>() + answer["to"].get<std::string>()));
  }

  [[nodiscard]] std::vector<Move> saved_moves() const {
    const RecordedGame record = GameFile::from_path(saved_).game();
    EXPECT_EQ(record.rules, game_.variant().rules());
    return replay(record, game_.variant()).moves();
  }

  Scratch scratch_;
  std::string saved_ = scratch_ / "game.otg";
  Game game_{variant("ashton")};
  int listener_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
  int client_ = -1;
  std::string port_;
  std::optional<Program> program_;
};

TEST_F(Bologna, PlaysAWholeGameAndWorksOutTheOpponentsMoves) {
  start("BLACK");
  Random random(2);
  while (!game_.over()) {
    if (game_.mover() == Side::kBlack) {
      let_client_move();
    } else {
      send_state();
      game_.play(random_element(random, game_.legal_moves()));
    }
  }
  send_state();
  hang_up();

  const Exit exit = program_->wait();
  ASSERT_EQ(exit.status, 0) << exit.err;
  EXPECT_EQ(nlohmann::json::parse(exit.out)["result"], name_of(game_.outcome()->result));
  EXPECT_EQ(saved_moves(), game_.moves());
}

TEST_F(Bologna, SavesTheGameWhenTheRefereeVanishesWhileItThinks) {
  start("black", "100000000");
  send_state();
  game_.play(move("e3-b3"));
  send_state();
  hang_up();

  const Exit exit = program_->wait();
  EXPECT_EQ(exit.status, 1);
  EXPECT_THAT(exit.err, HasSubstr("the referee has gone"));
  EXPECT_EQ(saved_moves(), game_.moves());
}

TEST_F(Bologna, SavesTheGameWhenTheRefereeSendsNonsense) {
  Position teleported = game_.position();
  teleported.king = square_at(2, 2);
  for (const auto& [message, cause] : std::vector<std::pair<std::string, std::string>>{
           {"\xff{", "no JSON object"},
           {std::string(60'000, '['), "nested too deep"},
           {R"({"board":[],"turn":"WHITE"})", "no 9 by 9 board"},
           {state_of(teleported, "WHITE").dump(), "no legal move leads to"},
           {std::string(70'000, ' '), "70000 bytes"}}) {
    game_ = Game(game_.variant());
    start("white");
    let_client_move();
    send_state();
    send_message(message);

    const Exit exit = program_->wait();
    EXPECT_EQ(exit.status, 1);
    EXPECT_THAT(exit.err, HasSubstr(cause));
    EXPECT_EQ(saved_moves(), game_.moves());
    hang_up();
  }
}

TEST_F(Bologna, TakesTheRefereesWordForAnEnding) {
  start("white");
  let_client_move();
  game_.undo();
  send_message(state_of(game_.position(), "BLACKWIN").dump());

  const nlohmann::json report = nlohmann::json::parse(program_->wait().out);
  EXPECT_EQ(report["result"], "black");
  EXPECT_EQ(report["reason"], "referee");
  EXPECT_THAT(saved_moves(), testing::IsEmpty());
}

}  // namespace
}  // namespace tablut
