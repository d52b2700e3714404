#include "tools/cli/program.h"

#include <fmt/format.h>
#include <malloc.h>

#include <csignal>
#include <cstdio>

#include "core/error.h"

namespace tablut {
namespace {

volatile std::sig_atomic_t interrupt_seen = 0;

/// LibTorch's messages go on with a stack trace.
int fail(const std::string& program, std::string_view message, int status) {
  if (message.starts_with(program + ": ")) message.remove_prefix(program.size() + 2);
  fmt::print(stderr, "{}: {}\n", program, message.substr(0, message.find('\n')));
  return status;
}

/// A training step frees and asks again for the same large tensors. By default glibc hands them
/// back to the kernel each time, and every page faults anew.
void keep_freed_memory() {
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 256 << 20);
}

}  // namespace

int run_program(int argc, char** argv, const std::string& name, void (*declare)(CLI::App&)) {
  keep_freed_memory();
  CLI::App app("", name);
  try {
    declare(app);
    app.parse(argc, argv);
    if (std::fflush(stdout) != 0) return fail(name, "cannot write the output", 1);
    return 0;
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    return fail(name, fmt::format("{} (see --help)", error.what()), 2);
  } catch (const InputError& error) {
    return fail(name, error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail(name, "out of memory", 1);
  } catch (const std::exception& error) {
    return fail(name, error.what(), 1);
  }
}

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM}) std::signal(number, [](int) { interrupt_seen = 1; });
}

bool interrupted() { return interrupt_seen != 0; }

}  // namespace tablut
