#include "tools/engine/protocols/bologna_messages.h"

#include "core/base/json.h"
#include "core/notation.h"

namespace tablut {

std::string name_message(std::string_view name) { return json_line(name); }

std::string move_message(Move move, Side mover) {
  return json_line({{"from", square_name(move.from())},
                    {"to", square_name(move.to())},
                    {"turn", mover == Side::kWhite ? "WHITE" : "BLACK"}});
}

}  // namespace tablut
