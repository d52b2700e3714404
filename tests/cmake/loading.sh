#!/bin/sh
# Checks what the built programs load, and from where.
# Usage: loading.sh BUILD
set -eu
build=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

for file in "$build"/bin/tablut* "$build"/lib/libtablut-*.so; do
  "$READELF" --dynamic "$file" | sed -n 's/.*R.*PATH.*\[\(.*\)\]/\1/p' | tr : '\n' >paths
  test -s paths
  # shellcheck disable=SC2016  # It is the loader's variable.
  if grep -nvE '^(/|\$ORIGIN/)' paths; then exit 1; fi
done

# With no plugin beside it, all goes on but LibTorch's own work and ONNX.
mkdir bin
cp "$build/bin/tablut" bin
if "$READELF" --dynamic bin/tablut | grep -E 'NEEDED.*(torch|c10|protobuf|absl)'; then exit 1; fi
bin/tablut analyze --visits 10 | grep 'after 10 visits'
bin/tablut run --config smoke --positions 200 --dir table --set network.family=table
bin/tablut run --config smoke --positions 200 --dir conv --set network.family=conv 2>&1 |
  grep 'this needs LibTorch'
bin/tablut export table net.safetensors
bin/tablut export table net.onnx 2>&1 | grep 'this needs Protocol Buffers'

# So these commands do ask LibTorch, even for a table network.
for command in "analyze --visits 10" "match mcts:visits=2 random --games 2" "solve --max-plies 3"; do
  # shellcheck disable=SC2086  # It is several words.
  bin/tablut $command --backend libtorch 2>&1 | grep 'this needs LibTorch'
done
cp "$build/bin/tablut-selfplay" "$build/bin/tablut-train" bin
bin/tablut-selfplay --dir table --games 1 --backend libtorch 2>&1 | grep 'this needs LibTorch'
bin/tablut-train --dir table --steps 1 --backend libtorch 2>&1 | grep 'this needs LibTorch'

"$build/tests/tablut-player" analyze --model table --visits 10 | grep 'after 10 visits'
for command in run fair; do
  "$build/tests/tablut-player" $command --dir table 2>&1 | grep 'built with TABLUT_TRAINING=OFF'
done
