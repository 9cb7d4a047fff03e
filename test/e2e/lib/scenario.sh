# shellcheck shell=sh
# What every step of a scenario starts with. A failing command fails the step.
set -eu

. "$ROOT/test/e2e/lib/checks.sh"
. "$ROOT/test/e2e/lib/repositories.sh"
. "$ROOT/test/e2e/lib/resources.sh"
. "$ROOT/test/e2e/lib/game.sh"
. "$ROOT/test/e2e/lib/third-party.sh"
