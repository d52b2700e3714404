#!/bin/sh
# Configures a copy of the project without LibTorch or Protocol Buffers, and adds includes that go
# against the order.
# Usage: layers.sh [CMAKE-OPTION...]
set -eu
root=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

for part in CMakeLists.txt configs core mcts models tools training; do cp -r "$root/$part" .; done
CMAKE_PREFIX_PATH=$PREFIXES "$CMAKE" -B build -DTABLUT_TRAINING=OFF -DTABLUT_TESTS=OFF \
  -DCMAKE_DISABLE_FIND_PACKAGE_Torch=ON -DCMAKE_DISABLE_FIND_PACKAGE_Protobuf=ON "$@"
"$CMAKE" --build build --target tablut_core_includes tablut_records_includes

refused() {
  echo "#include $3" >>"$2"
  # Or the change might fall in the same tick of the file system's clock as the last check.
  touch -d tomorrow "$2"
  if "$CMAKE" --build build --target "$1" >log 2>&1; then exit 1; fi
  grep "$2 includes .* does not use" log
}
refused tablut_records_includes tools/records/record.h '<tools/engine/engine.h>'
refused tablut_core core/game.cc '"mcts/chances.h"'
