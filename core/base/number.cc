#include "core/base/number.h"

#include <locale>
#include <sstream>
#include <string>

namespace tablut {

// Emscripten's std::from_chars reads only integers.
std::optional<double> decimal_in(std::string_view word) {
  std::istringstream stream{std::string(word)};
  stream.imbue(std::locale::classic());
  double value = 0;
  return stream >> std::noskipws >> value && stream.eof() ? std::optional(value) : std::nullopt;
}

}  // namespace tablut
