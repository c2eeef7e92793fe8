#!/usr/bin/env bash
# Runs the linters on the named files, or on every file that git knows. clang-tidy reads build/.
set -uo pipefail
cd "$(dirname "$0")/.." || exit
tools=${COMMGUARD_CACHE:-$HOME/.cache/commguard}/tools/bin
status=0

files=("$@")
((${#files[@]})) || mapfile -t files < <(git ls-files --cached --others --exclude-standard)

# lint PATTERN COMMAND...: runs the command on the files whose paths match. Fixtures hold faults on purpose.
lint() {
    local pattern=$1
    shift
    printf '%s\n' "${files[@]}" | { grep -P "^(?!tests/(data|machines|fuzz/seeds)/)(?=.*($pattern))" || true; } |
        xargs -r -d '\n' "$@" || status=1
}

lint '\.[ch]$' clang-format --dry-run --Werror
lint '\.py$' "$tools/ruff" check --quiet
lint '\.py$' "$tools/ruff" format --quiet --diff
lint '^(?!tests/).*\.py$' "$tools/mypy" --no-error-summary
lint '\.(sh|bash|sbatch)$|^\.ci/run$' shellcheck
# The analyzer's default budget for each function would take most of CI's time. A file that the build
# does not compile borrows a neighbour's flags.
arguments=(-Xclang -analyzer-config -Xclang max-nodes=4000 -fno-caret-diagnostics "-I$PWD/src" "-I$PWD/include")
read -ra mpi < <(mpicc.openmpi --showme:compile)
arguments+=("${mpi[@]/#-I/-isystem}")
lint '\.c$' -P "$(nproc)" -n 4 clang-tidy --quiet -p build "${arguments[@]/#/--extra-arg-before=}"
exit "$status"
