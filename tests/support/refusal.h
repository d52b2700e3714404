#pragma once

#include <gmock/gmock.h>

#include <string>

#include "core/base/error.h"

namespace tablut {

/// Matches a function that throws an InputError with `words` in its message.
inline auto refuses(const std::string& words) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(words));
}

}  // namespace tablut
