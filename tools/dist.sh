#!/usr/bin/env bash
# dist.sh [--wheels] [x86_64] [aarch64]: relocatable tarballs in dist/ that need only glibc 2.17.
# The old glibc comes from conda-forge, and the libraries' archives from this distribution.
set -euo pipefail
cd "$(dirname "$0")/.."
cache=${COMMGUARD_CACHE:-$HOME/.cache/commguard}
libraries=(libyaml-dev libjson-c-dev libpcre2-dev zlib1g-dev)
notices=(libyaml-0-2 libjson-c5 libpcre2-8-0 zlib1g)

fetch_glibc() {
    local processor=$1 folder=$2
    if ! command -v micromamba >/dev/null; then
        echo "make dist takes glibc 2.17 from conda-forge: put micromamba on the PATH." >&2
        exit 1
    fi
    micromamba create -q -y -p "$folder/glibc" -c conda-forge "sysroot_linux-${processor/x86_/}=2.17"
}

# With package lists of its own, so that the machine's architectures stay as they are.
fetch_libraries() {
    local architecture=$1 folder=$2 package
    local options=(-qq "-oAPT::Architecture=$architecture" "-oAPT::Architectures=$architecture"
        "-oDir::State::Lists=$folder/lists" -oDir::Cache::pkgcache= -oDir::Cache::srcpkgcache=
        -oAPT::Sandbox::User=root)
    mkdir -p "$folder/lists/partial" "$folder/packages"
    apt-get "${options[@]}" update
    (cd "$folder/packages" && apt-get "${options[@]}" download "${libraries[@]}" "${notices[@]}" libcmocka-dev libcmocka0)
    for package in "$folder"/packages/*.deb; do
        dpkg -x "$package" "$folder/libraries"
    done
    rm -r "$folder/lists" "$folder/packages"
}

make_tarball() {
    local processor=$1 build=build-$1 name package
    cmake -S . -B "$build" --no-warn-unused-cli -DCMAKE_TOOLCHAIN_FILE=packaging/portable.cmake \
        -DCOMMGUARD_DATAGEN="$PWD/build/tools/datagen" -DCOMMGUARD_MPI=OFF >/dev/null
    MAKEFLAGS=-s cmake --build "$build" -j "$(nproc)" >/dev/null
    name=$(build/bin/commguard --version | tr ' ' -)-linux-$processor
    rm -rf "${build:?}/$name"
    cmake --install "$build" --strip --prefix "$build/$name" >/dev/null
    for package in "${notices[@]}"; do
        install -D -m 644 "$COMMGUARD_PORTABLE/libraries/usr/share/doc/$package/copyright" \
            "$build/$name/share/doc/commguard/licenses/$package"
    done
    tar -C "$build" --owner=0 --group=0 -czf "dist/$name.tar.gz" "$name"
    echo "dist/$name.tar.gz"
}

make_wheel() {
    local processor=$1 wheel
    "$cache/tools/bin/python" -m build --wheel --outdir "build-$processor/wheel" \
        -C cmake.toolchain-file=packaging/portable.cmake \
        -C cmake.define.COMMGUARD_DATAGEN="$PWD/build/tools/datagen" . >/dev/null
    wheel=$("$cache/tools/bin/wheel" tags --remove --platform-tag "manylinux2014_$processor" "build-$processor"/wheel/*.whl)
    mv "build-$processor/wheel/$wheel" dist/
    echo "dist/$wheel"
}

wheels=false
if [[ ${1:-} == --wheels ]]; then
    wheels=true
    shift
fi
(($#)) || set -- x86_64 aarch64
mkdir -p dist
for processor in "$@"; do
    export COMMGUARD_PORTABLE=$cache/portable/$processor
    if [[ ! -e $COMMGUARD_PORTABLE/complete ]]; then
        rm -rf "$COMMGUARD_PORTABLE"
        fetch_glibc "$processor" "$COMMGUARD_PORTABLE"
        fetch_libraries "$([[ $processor == aarch64 ]] && echo arm64 || echo amd64)" "$COMMGUARD_PORTABLE"
        touch "$COMMGUARD_PORTABLE/complete"
    fi
    make_tarball "$processor"
    ! $wheels || make_wheel "$processor"
done
