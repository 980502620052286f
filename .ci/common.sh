# shellcheck shell=bash
# The environment and the steps that .ci/run and .ci/full share.
# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/common.sh"
cd "$root" || exit

# Relative paths let a fresh clone in another folder reuse the cache.
export CMAKE_CXX_COMPILER_LAUNCHER=ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=$cores WEND_WERROR=ON

if [[ -z ${WEND_DATA-} && -d ../shared/data ]]; then
    WEND_DATA=$(cd ../shared/data && pwd)
    export WEND_DATA
fi

# Lists files that are tracked and not deleted, or new and not ignored.
files() {
    local file
    git ls-files -z --cached --others --exclude-standard -- "$@" | while IFS= read -rd '' file; do
        [[ ! -e $file ]] || printf '%s\0' "$file"
    done
}

# run_tidy CHECKS lints every source file, with CHECKS added to those of .clang-tidy. It has a folder of its own, so
# that it can run beside a build. The Python package's files need nanobind, and are left to scripts/python.
run_tidy() {
    cmake --preset release -B build-tidy --log-level=WARNING >/dev/null
    files '*.cpp' ':!bindings/python' | xargs -0 python3 .ci/tidy.py build-tidy "$1"
}

# run_steps STEP... runs each function, says how long it took, and stops at the first that fails.
run_steps() {
    local step started
    for step in "$@"; do
        [[ $(type -t "$step") == function ]] || fail "there is no step called $step"
        printf '\n== %s\n' "$step"
        started=$SECONDS
        "$step"
        printf '== %s passed in %d s\n' "$step" $((SECONDS - started))
    done
}

# build_and_test PRESET FOLDER [CMAKE_OPTION...]
build_and_test() {
    cmake --preset "$1" -B "$2" --log-level=WARNING "${@:3}"
    cmake --build "$2"
    run_tests "$2"
}

# outside_project NAME [CMAKE_OPTION...] builds and runs a program that uses Wend as a game would.
# `subfolder` chooses a project other than the C++ one.
outside_project() {
    local folder=$build/outside/$1
    cmake -S "tests/outside/${subfolder-}" -B "$folder" --no-warn-unused-cli --log-level=WARNING "${@:2}"
    cmake --build "$folder"
    run_tests "$folder"
}
