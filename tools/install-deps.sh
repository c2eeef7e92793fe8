#!/usr/bin/env bash
# Installs what is missing for each named purpose: build, test, lint, large, bench or dist.
# Debian packages come through apt; Python's go into environments under $COMMGUARD_CACHE.
set -euo pipefail
cd "$(dirname "$0")/.."
cache=${COMMGUARD_CACHE:-$HOME/.cache/commguard}

declare -A packages=(
    [build]="build-essential cmake libyaml-dev libjson-c-dev libpcre2-dev zlib1g-dev"
    [test]="libcmocka-dev pkg-config python3 python3-venv git iproute2 procps util-linux numactl groff-base
            openmpi-bin libopenmpi-dev mpich libmpich-dev
            munge slurmctld slurmd slurm-client slurm-wlm-basic-plugins libpmix-dev"
    [lint]="clang clang-format clang-tidy shellcheck"
    [dist]="gcc-aarch64-linux-gnu qemu-user"
    [bench]="ltrace ripgrep shellcheck ucx-utils valgrind time"
)

install_packages() {
    local missing=() name as_root=()
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian or Ubuntu. If the next step fails, install your system's equivalents of: $*" >&2
        return
    fi
    for name in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] || missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    if ! { "${as_root[@]}" apt-get update -qq &&
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >/dev/null; }; then
        echo "Could not install them. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
}

# make_environment NAME PYTHON: a virtual environment that holds tools/requirements/NAME.txt.
make_environment() {
    local folder=$cache/$1 requirements=tools/requirements/$1.txt
    cmp -s "$requirements" "$folder/requirements.txt" && return
    echo "Installing $requirements into $folder" >&2
    [[ -x $folder/bin/pip ]] || "$2" -m venv "$folder"
    "$folder/bin/pip" install --quiet --no-compile -r "$requirements"
    cp "$requirements" "$folder/requirements.txt"
}

# megatron-core needs Python 3.12, which Debian 12 lacks.
find_python_312() {
    local python
    for python in "$cache/large/bin/python" python3.12 python3 "$HOME"/.pyenv/versions/3.12*/bin/python "$cache/python312/bin/python"; do
        if "$python" -c 'import ensurepip, sys; sys.exit(sys.version_info[:2] != (3, 12))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    if ! command -v micromamba >/dev/null; then
        echo "The large tests need Python 3.12: put python3.12 or micromamba on the PATH." >&2
        exit 1
    fi
    micromamba create -q -y -p "$cache/python312" -c conda-forge python=3.12 >&2
    echo "$cache/python312/bin/python"
}

for purpose in "$@"; do
    # shellcheck disable=SC2086 # each entry is a list of words
    install_packages ${packages[build]} ${packages[$purpose]:-}
    case $purpose in
    build) ;;
    test | bench | dist)
        make_environment tools /usr/bin/python3
        ;;
    lint)
        install_packages "libclang-rt-$(clang -dumpversion | cut -d. -f1)-dev"
        ;;
    large)
        python=$(find_python_312)
        make_environment large "$python"
        [[ ! -x tools/install-libnccl.sh ]] || tools/install-libnccl.sh
        ;;
    *)
        echo "usage: $0 [build|test|lint|large|bench|dist]..." >&2
        exit 2
        ;;
    esac
done
