#include "tools/engine/protocols/protocol.h"

#include "core/base/error.h"

namespace tablut {
namespace {

/// Past this, input waits in its pipe, so that a script may send any number of queries.
constexpr std::size_t kMostOpenTasks = 4096;

/// Returns whether there was a line.
bool take_line(Protocol& protocol, LineInput& input, std::chrono::milliseconds patience) {
  try {
    const std::optional<std::string> line = input.read(patience);
    if (!line) return false;
    protocol.receive(*line);
  } catch (const InputError& error) {
    protocol.refuse(error.what());
  }
  return true;
}

}  // namespace

void converse(Protocol& protocol, LineInput& input, const std::function<bool()>& keep_going) {
  constexpr int kLinesBetweenBatches = 256;
  const auto open_tasks = [&] { return protocol.engine().open_tasks(); };
  while (keep_going() && !protocol.dismissed() && (!input.ended() || open_tasks() > 0)) {
    for (int i = 0; i < kLinesBetweenBatches && open_tasks() < kMostOpenTasks; ++i) {
      const std::chrono::milliseconds patience(open_tasks() > 0 ? 0 : 100);
      if (!take_line(protocol, input, patience) || protocol.dismissed()) break;
    }
    if (input.ended()) protocol.input_ended();
    protocol.engine().step();
  }
  protocol.cancel_all();
  protocol.engine().settle();
}

}  // namespace tablut
