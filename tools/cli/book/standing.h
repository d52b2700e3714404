#pragma once

#include <string>

#include "core/base/json.h"
#include "tools/book/book.h"

// How far a book has come, as seen from one position.
namespace tablut {

/// On one line, with no line end.
std::string standing_text(const Book& book, Game game);
Json standing_json(const Book& book, Game game);

}  // namespace tablut
