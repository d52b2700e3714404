#!/bin/sh
# Runs the board's tests on the program $1, or exits with 77 if a tool is missing.
set -eu

TABLUT_CHROMIUM=${TABLUT_CHROMIUM:-$(command -v chromium || command -v chromium-browser || true)}
if [ -z "$TABLUT_CHROMIUM" ] || ! node -e 'require.resolve("playwright-core")' 2>/dev/null; then
  echo "skipped: this needs Chromium, Node.js and playwright-core (see docs/building.md)"
  exit 77
fi
export TABLUT_CHROMIUM TABLUT_PROGRAM="$1"
exec node --test "$(dirname "$0")/board.test.mjs"
