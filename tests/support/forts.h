#pragma once

#include <string_view>

namespace tablut {

/// No guard can be taken, and the king can step between d3 and e3.
inline constexpr std::string_view kFortPosition =
    "/2ttt2t1/1tTTTt3/1tTK1Tt2/2tTTTt2/3t1t3/4t4/t6t1/4t4/9/ b";

}  // namespace tablut
