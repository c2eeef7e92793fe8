#!/usr/bin/env bash
# Checks this host, and then a job with faults.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=${COMMGUARD_BUILD:-$PWD/build}/bin:$PATH

# Status 1 only means that there are findings.
show() {
    printf '\n$ %s\n' "$*"
    "$@" || (($? == 1))
}

show commguard check
show commguard check examples/faulty/train.sbatch
