#!/bin/sh
# Installs a build, and uses the programs and the libraries from there.
# Usage: installed.sh CMAKE BUILD [CMAKE-OPTION...]
set -eu
cmake=$1 build=$2 example=$(realpath "$(dirname "$0")/example")
shift 2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

"$cmake" --install "$build" --prefix "$scratch/a prefix" >/dev/null
env -i "a prefix/bin/tablut" analyze --visits 10 | grep 'after 10 visits'
"$cmake" -S "$example" -B example "-Dtablut_ROOT=$scratch/a prefix" "$@"
"$cmake" --build example
example/own_evaluator | grep -E '^result: (white|draw|black)$'
