#!/usr/bin/env bash
# fuzz.sh LIMIT [NAME...]: runs each libFuzzer target from its seeds, up to a limit such as -runs=1000.
# What it finds stays in build-fuzz/.
set -euo pipefail
cd "$(dirname "$0")/.."
limit=$1
shift
(($#)) || for source in tests/fuzz/fuzz_*.c; do
    name=${source#tests/fuzz/fuzz_}
    set -- "$@" "${name%.c}"
done

fuzz() {
    local name=$2 corpus=build-fuzz/corpus/$2
    mkdir -p "$corpus"
    if ! "build-fuzz/tests/fuzz_$name" -seed=1 "$1" -timeout=60 \
        -artifact_prefix="build-fuzz/$name-" "$corpus" "tests/fuzz/seeds/$name" 2>"$corpus.log"; then
        tail -n 60 "$corpus.log"
        return 1
    fi
    echo "fuzz_$name: $(tail -n 1 "$corpus.log")"
}
export -f fuzz
printf '%s\n' "$@" | xargs -P "$(nproc)" -n 1 bash -c 'fuzz "$@"' fuzz "$limit"
