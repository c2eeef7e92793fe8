#!/usr/bin/env bash
# with-libnccl.sh VERSION... -- COMMAND...: runs a commguard command on a host whose library path
# has one stand-in libnccl for each version.
set -eu
root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
folders=()
while [[ $1 != -- ]]; do
    folder=/opt/nccl${#folders[@]}
    mkdir -p "$root$folder"
    touch "$root$folder/libnccl.so.$1"
    ln -s "libnccl.so.$1" "$root$folder/libnccl.so.2"
    folders+=("$folder")
    shift
done
LD_LIBRARY_PATH=$(IFS=: && echo "${folders[*]}") "${@:2}" --sysroot "$root"
