#pragma once

#include <string>

namespace tablut {

/// A word that a shell reads back as `text`.
std::string shell_word(const std::string& text);

}  // namespace tablut
