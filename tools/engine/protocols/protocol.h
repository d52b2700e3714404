#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "tools/engine/engine.h"
#include "tools/engine/protocols/line_input.h"

namespace tablut {

/// Writes one line to the host, adding its line end.
using SendLine = std::function<void(const std::string&)>;

/// Turns a host's lines into an engine's tasks, and their answers into lines. It never waits. The
/// engine must outlive it.
class Protocol {
 public:
  Protocol(Engine& engine, SendLine send) : engine_(engine), send_(std::move(send)) {}
  virtual ~Protocol() = default;

  [[nodiscard]] Engine& engine() const { return engine_; }

  /// Throws InputError for a line that it can do nothing with.
  virtual void receive(std::string_view line) = 0;
  /// Tells the host why a line was not taken.
  virtual void refuse(std::string_view reason) = 0;
  /// Has every open task end soon.
  virtual void cancel_all() = 0;
  /// Ends any task that only another line could end.
  virtual void input_ended() {}
  /// Whether the host has said goodbye.
  [[nodiscard]] virtual bool dismissed() const { return false; }

 protected:
  Engine& engine_;
  SendLine send_;
};

/// Listens and searches in turn, until the input has ended and every task is done. Once the host
/// has said goodbye, or `keep_going` says no, it reads no more and cancels the tasks.
void converse(Protocol& protocol, LineInput& input, const std::function<bool()>& keep_going);

}  // namespace tablut
