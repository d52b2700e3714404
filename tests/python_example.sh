#!/bin/sh
# Runs the manual's Python on the stored run, and holds its output against the program's.
# Usage: python_example.sh PYTHON TABLUT
set -eu
python=$1 tablut=$2 tests=$(realpath "$(dirname "$0")")
run=$tests/data/run-v1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

first_python_in() {
  awk '/^```python$/ { inside = 1; next } inside && /^```$/ { exit } inside' "$tests/../docs/$1"
}

# The package's worked example.
first_python_in python.md | diff - "$tests/example/look_at_run.py"
"$python" "$tests/example/look_at_run.py" "$run" >output
cat output
head -c 4 losses.png | grep -q PNG
"$tablut" analyze --model "$run" --moves "e4-f4 d1-d3" --visits 1000 --threads 1 --device cpu --book none |
  grep -v -e '^$' -e mirrored -e '^Rules: ' -e '^Network: ' -e '^Its chances ' -e '^If nothing else ' \
    -e '^[a-i][1-9]-[a-i][1-9] [a-z]' >expected
grep -qx 'Rules: brainking' output
grep -v -e '^$' -e '^Rules: ' -e '^Network: ' output | diff - expected

# The files, with h5py alone.
for path in "$run"/shards/*; do ln -sf "$path" shard.h5; done
for path in "$run"/checkpoints/*; do ln -sf "$path" checkpoint.h5; done
first_python_in formats.md | "$python" >output
cat output
"$tablut" inspect shard.h5 --export games >/dev/null
test "$(sed -n '/^[a-i][1-9]-/ s/ *#.*//p' games)" = "$(sed -n 's/^\(white\|draw\|black\): //p' output)"
"$tablut" inspect checkpoint.h5 | grep -F "$(sed -n 's/.* \([0-9,]* parameters\)/\1/p' output | grep .)"
