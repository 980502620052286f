# shellcheck shell=bash
# What the scripts share: the packages that each part needs, installing them, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd -P)
build=$root/build
cores=$(getconf _NPROCESSORS_ONLN)

# Debian's names, which Ubuntu shares.
program_packages=(g++ cmake ninja-build libabsl-dev libassimp-dev libcli11-dev libdraco-dev libfmt-dev
    libmeshoptimizer-dev libpng-dev libpugixml-dev libtiff-dev libutfcpp-dev libzstd-dev nlohmann-json3-dev
    zlib1g-dev)
test_packages=(libboost-dev libgtest-dev librapidcheck-dev librecast-dev libtinygltf-dev
    libtinyobjloader-dev)

fail() {
    echo "$(basename "$0"): $*" >&2
    exit 2
}

has() { command -v "$1" >/dev/null; }

has_apt() { has apt-get && has dpkg-query; }

# Prints those of the named packages that are not installed.
missing_packages() {
    local package
    for package in "$@"; do
        case $(dpkg-query --show --showformat='${db:Status-Abbrev}' "$package" 2>/dev/null) in
            ?i*) ;;
            *) printf '%s ' "$package" ;;
        esac
    done
}

install_packages() {
    has_apt || return 0
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=120)
    read -ra missing <<<"$(missing_packages "$@")"
    ((${#missing[@]} > 0)) || return 0
    if (($(id -u) != 0)); then
        has sudo || fail "there is no sudo; as root, run: apt-get install ${missing[*]}"
        apt=(sudo "${apt[@]}")
    fi
    echo "Installing ${missing[*]}"
    # One unreachable source fails the update, but the packages may not come from it.
    "${apt[@]}" update || echo "The package lists were not all updated; trying to install anyway." >&2
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" ||
        fail "could not install: ${missing[*]}"
}

# configure 'PACKAGES' [CMAKE_OPTION...] configures build/, keeping any generator and compiler it has.
configure() {
    local packages=$1 where=(--preset release)
    shift
    [[ ! -f $build/CMakeCache.txt ]] || ! grep -q '^CMAKE_MAKE_PROGRAM:.*=/' "$build/CMakeCache.txt" ||
        where=(-B "$build")
    has cmake && cmake -S "$root" "${where[@]}" --log-level=WARNING -DWEND_ASSIMP=ON -DWEND_TIFF=ON "$@" &&
        return
    fail "cannot configure the build. It needs a C++20 compiler, CMake 3.22 or later, and what Debian" \
        "packages as: $packages"
}

# The command, and the libraries that `cmake --install` looks for.
build_program() {
    local options=(-DWEND_IO=ON -DWEND_INSTALL=ON)
    install_packages "${program_packages[@]}"
    if ! has_apt || [[ -n $(missing_packages "${test_packages[@]}") ]]; then
        options+=(-DWEND_TESTS=OFF -DWEND_BENCH=OFF)
    fi
    configure "${program_packages[*]}" "${options[@]}"
    cmake --build "$build" --parallel "$cores" --target wend-installable wend-demo-level
}

# build_everything [CMAKE_OPTION...]
build_everything() {
    install_packages "${program_packages[@]}" "${test_packages[@]}"
    configure "${program_packages[*]} ${test_packages[*]}" -DWEND_IO=ON -DWEND_TESTS=ON -DWEND_BENCH=ON "$@"
    cmake --build "$build" --parallel "$cores"
}

# run_tests BUILD_FOLDER [CTEST_OPTION...]
run_tests() {
    ctest --test-dir "$1" --parallel "$cores" --output-on-failure --no-tests=error --timeout 600 "${@:2}"
}

# conda_tools NAME PACKAGE... prints the folder that holds those conda-forge packages, installing them first if need be.
conda_tools() {
    local folder=${XDG_CACHE_HOME:-$HOME/.cache}/wend/$1
    if [[ $(cat "$folder/.packages" 2>/dev/null) != "${*:2}" ]]; then
        has micromamba || fail "this needs micromamba, to install from conda-forge: ${*:2}"
        echo "Installing ${*:2}" >&2
        rm -rf "$folder"
        micromamba create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "${@:2}" >&2 ||
            fail "could not install: ${*:2}"
        echo "${*:2}" >"$folder/.packages"
    fi
    echo "$folder"
}

# install_node_modules FOLDER installs what its lock file names, unless that has been done.
install_node_modules() {
    has npm || fail "this needs Node.js 20 or later, with npm"
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] || npm --prefix "$1" ci --silent
}
