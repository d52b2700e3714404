#include <fmt/format.h>

#include "core/base/json.h"
#include "core/wording.h"
#include "models/exchange/network_file.h"
#include "models/families.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"
#include "tools/cli/status_lines.h"
#include "training/data/run_checkpoints.h"

namespace tablut {
namespace {

struct Export {
  std::string model;
  std::string path;
  bool half = false;
  bool json = false;

  void declare(CLI::App& app) {
    app.description("Write a network for sharing: as HDF5, ONNX or safetensors");
    app.footer("Example: tablut export runs/cpu mine.h5");
    app.add_option("MODEL", model, "A checkpoint, a .safetensors file, a run, or a shipped network")
        ->required();
    app.add_option("FILE", path, "A new .h5, .onnx or .safetensors file")->required();
    app.add_flag("--half", half, "Write safetensors in half precision, as HDF5 always is");
    declare_json_flag(app, json);
  }

  void run() const {
    const Checkpoint checkpoint = read_model(model, warn);
    export_network(path, checkpoint, half ? Precision::kHalf : Precision::kSingle);
    const auto bytes = static_cast<std::int64_t>(std::filesystem::file_size(path));
    if (json) {
      print_json({{"file", path}, {"bytes", bytes}});
    } else {
      fmt::print("Wrote {}: {} rules, {}, {} bytes.\n", path,
                 describe(checkpoint.rules, checkpoint.mixture), describe(checkpoint.weights),
                 with_commas(bytes));
    }
  }
};

}  // namespace

void declare_export(CLI::App& app) { attach<Export>(app); }

}  // namespace tablut
