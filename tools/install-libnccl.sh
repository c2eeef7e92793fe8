#!/usr/bin/env bash
# install-libnccl.sh [PACKAGE==VERSION...]: puts NVIDIA's wheels into $COMMGUARD_CACHE/libnccl/VERSION.
# tests/large/test_nccl_differential.py runs against every release that it finds there.
set -euo pipefail
cache=${COMMGUARD_CACHE:-$HOME/.cache/commguard}

# These two differ in all that the test looks at: numbers, words, line endings and the home folder.
(($#)) || set -- nvidia-nccl-cu13==2.27.7 nvidia-nccl-cu13==2.32.7

pip=$cache/tools/bin/pip
[[ -x $pip ]] || pip=pip3

for wheel in "$@"; do
    folder=$cache/libnccl/${wheel##*==}
    [[ ! -f $folder/libnccl.so.2 ]] || continue
    echo "Installing $wheel into $folder" >&2
    mkdir -p "$folder"
    scratch=$(mktemp -d "$folder/download.XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    "$pip" install --quiet --no-deps --no-cache-dir --only-binary :all: --target "$scratch" "$wheel"
    mv "$scratch/nvidia/nccl/lib/libnccl.so.2" "$folder/"
    rm -rf "$scratch"
done
