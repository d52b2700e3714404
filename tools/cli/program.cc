#include "tools/cli/program.h"

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <malloc.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/version.h"

namespace tablut {
namespace {

std::atomic<bool> interrupt_seen = false;

/// LibTorch's messages go on with a stack trace.
int fail(const std::string& program, std::string_view message, int status) {
  if (message.starts_with(program + ": ")) message.remove_prefix(program.size() + 2);
  // fmt::print would throw if standard error is a file on a full disk.
  std::fputs(fmt::format("{}: {}\n", program, message.substr(0, message.find('\n'))).c_str(),
             stderr);
  return status;
}

/// A mistyped word is the likely cause of whatever else went wrong, such as a missing option.
std::string usage_fault(const CLI::App& app, const CLI::ParseError& error) {
  const CLI::App& command = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  std::vector<std::string> known;
  for (const CLI::App* inner : command.get_subcommands({})) known.push_back(inner->get_name());
  for (const CLI::Option* option : command.get_options()) {
    for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
  }
  for (const std::string& stray : app.remaining(/*recurse=*/true)) {
    const std::string word = stray.substr(0, stray.find('='));
    if (const std::string hint = suggestion(word, known); !hint.empty())
      return fmt::format("{} was not expected{}", excerpt(word), hint);
  }
  return fmt::format("{} (see --help)", error.what());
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
  // A limit on file size is then an error like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  CLI::App app("", name);
  try {
    app.set_version_flag("--version", fmt::format("{} {}", name, kVersion),
                         "Print the version and exit");
    declare(app);
    app.parse(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw std::system_error(errno, std::generic_category(), "cannot write the output");
    return 0;
  } catch (const CLI::Success& help) {
    return app.exit(help);
  } catch (const CLI::ParseError& error) {
    return fail(name, usage_fault(app, error), 2);
  } catch (const InputError& error) {
    return fail(name, error.what(), 2);
  } catch (const std::bad_alloc&) {
    return fail(name, "out of memory", 1);
  } catch (const std::exception& error) {
    return fail(name, error.what(), 1);
  }
}

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGUSR1}) std::signal(number, [](int) { interrupt(); });
}

void interrupt() { interrupt_seen = true; }

bool interrupted() { return interrupt_seen; }

}  // namespace tablut
