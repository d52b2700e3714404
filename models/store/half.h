#pragma once

namespace tablut {

/// IEEE half precision. Converting to it rounds to the nearest.
using Half = _Float16;

}  // namespace tablut
