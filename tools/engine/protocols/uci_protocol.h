#pragma once

#include <span>
#include <utility>

#include "core/base/stopwatch.h"
#include "tools/engine/protocols/protocol.h"

namespace tablut {

/// Chess's UCI in this notation, as `docs/engines.md` describes.
class UciProtocol final : public Protocol {
 public:
  /// `usual` is the effort for a `go` that names none.
  UciProtocol(Engine& engine, const Effort& usual, SendLine send)
      : Protocol(engine, std::move(send)), usual_(usual) {}

  void receive(std::string_view line) override;
  void refuse(std::string_view reason) override;
  void cancel_all() override { engine_.stop(); }
  void input_ended() override {
    if (engine_.open_ended()) engine_.stop();
  }
  [[nodiscard]] bool dismissed() const override { return dismissed_; }

 private:
  using Words = std::span<const std::string_view>;

  void introduce() const;
  void set_option(Words words);
  void set_position(Words words);
  void go(Words words);
  void report(const Analysis& analysis);

  Effort usual_;
  int lines_ = 1;
  int overhead_ms_ = 50;
  bool ponders_ = false;
  bool dismissed_ = false;

  Stopwatch since_go_;
  /// Those that the tree had at the first report, which are no part of the speed.
  std::optional<std::uint32_t> kept_visits_;
  std::optional<MoveTime> time_after_ponder_;
};

}  // namespace tablut
