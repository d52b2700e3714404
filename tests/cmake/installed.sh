#!/bin/sh
# Installs a build, and uses the programs and the libraries from there.
# Usage: installed.sh BUILD [CMAKE-OPTION...]
set -eu
build=$1 tests=$(realpath "$(dirname "$0")/..")
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$CMAKE" --install "$build" --prefix "$scratch/a prefix" >/dev/null
env -i "a prefix/bin/tablut" analyze --visits 10 | grep 'after 10 visits'
env -i "a prefix/bin/tablut" run --config smoke --set network.family=conv --dir run --positions 200
env -i "a prefix/bin/tablut" export run net.onnx

# This one is told of no library but fmt and toml++.
"$CMAKE" -S "$tests/example/own_evaluator" -B own "-Dtablut_ROOT=$scratch/a prefix" "$@"
"$CMAKE" --build own
own/own_evaluator | grep -E '^result: (white|draw|black)$'

CMAKE_PREFIX_PATH=$PREFIXES \
  "$CMAKE" -S "$tests/example/analyse" -B analyse "-Dtablut_ROOT=$scratch/a prefix" "$@"
"$CMAKE" --build analyse
for model in brainking run; do
  expected=$("a prefix/bin/tablut" analyze --model $model --moves "e4-f4 d1-d3" --threads 1 \
    --visits 1000 --book none | sed -n 's/ after 1,000 visits//p' | grep .)
  analyse/analyse $model "e4-f4 d1-d3" | grep -Fx "$expected"
done

# shellcheck disable=SC2016  # The backquotes are Markdown's.
sed -n '/^```cpp$/,/^```$/ {/^```/!p}' "$tests/../docs/libraries.md" |
  diff - "$tests/example/analyse/analyse.cc"
