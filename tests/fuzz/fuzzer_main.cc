#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const char* const name = std::getenv("TABLUT_FUZZ_TARGET");
  static const tablut::FuzzTarget target = tablut::fuzz_targets().at(name != nullptr ? name : "");
  target({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
