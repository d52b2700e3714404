#include "tools/cli/bench/scratch_run.h"

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "training/config/run_setup.h"

namespace tablut {
namespace {

std::string make_folder() {
  std::string name = std::filesystem::temp_directory_path() / "tablut-bench-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), name);
  return name;
}

}  // namespace

ScratchRun::ScratchRun(const RunConfig& config) : directory_(make_folder()) {
  create_run(directory_, config);
}

ScratchRun::~ScratchRun() {
  std::error_code ignored;
  std::filesystem::remove_all(directory_.root(), ignored);
}

}  // namespace tablut
