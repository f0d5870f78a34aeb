#!/bin/bash
# Runs the C unit tests and every Playwright project, and ends with one line that counts them.
# `make test` calls it inside the sandbox.
set -uo pipefail
cd "$(dirname "$0")/../.." || exit

unit_log=$CTERM_BUILD/obj/meson-logs/testlog.json
export PLAYWRIGHT_JSON_OUTPUT_NAME=$CTERM_BUILD/playwright.json
rm -f "$unit_log" "$PLAYWRIGHT_JSON_OUTPUT_NAME"

status=0
meson test -C "$CTERM_BUILD/obj" --no-rebuild --print-errorlogs || status=1
tests/node_modules/.bin/playwright test --config tests --reporter list,json --pass-with-no-tests \
    || status=1

# A report that no test claimed counts as one failure.
stray_reports=$(find /tmp/sanitizer-reports -type f | wc -l)
find /tmp/sanitizer-reports -type f -exec cat {} \; -delete
node tests/support/summary.mjs "$unit_log" "$PLAYWRIGHT_JSON_OUTPUT_NAME" "$stray_reports" \
    || status=1
exit "$status"
