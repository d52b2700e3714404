#!/bin/sh
# Runs the manual's Python on the stored run, and holds its output against the program's.
# Usage: python_example.sh TABLUT
set -eu
python=${TABLUT_PYTHON:-python3} tests=$(realpath "$(dirname "$0")")
"$python" -c 'import h5py' 2>/dev/null || exit 77
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

for path in "$tests"/data/run-v1/shards/*; do ln -sf "$path" shard.h5; done
for path in "$tests"/data/run-v1/checkpoints/*; do ln -sf "$path" checkpoint.h5; done
# shellcheck disable=SC2016  # The backquotes are Markdown's.
sed -n '/^```python$/,/^```$/ {/^```/!p}' "$tests/../docs/formats.md" | "$python" >output
cat output

"$1" inspect shard.h5 --export games >/dev/null
test "$(sed -n '/^[a-i][1-9]-/ s/ *#.*//p' games)" = "$(sed -n 's/^\(white\|draw\|black\): //p' output)"
"$1" inspect checkpoint.h5 | grep -F "$(sed -n 's/.* \([0-9,]* parameters\)/\1/p' output | grep .)"
