#pragma once

#include <string>
#include <string_view>

#include "core/move.h"
#include "tools/records/bologna_state.h"

// The JSON that the Tablut Challenge's referee speaks.
namespace tablut {

std::string name_message(std::string_view name);
std::string move_message(Move move, Side mover);

}  // namespace tablut
